#pragma once

#include <wits/scene.h>

/// Prints what is no error, but looks like a fault in Wits until it is pointed out.
void warn_of_likely_mistakes(wits_scene* scene);
