#include "bake/obj_parser.h"

#include <tiny_obj_loader.h>

#include <istream>
#include <streambuf>

namespace {

class obj_feed : public std::streambuf {
  public:
    const wits_obj_listener& listener;
    bool is_stopped = false;

    obj_feed(char* text, size_t length, const wits_obj_listener& to) : listener(to) {
        setg(text, text, text + length);
    }

    // The parser cannot be stopped, but it can be brought to the end of its text.
    void stop() {
        is_stopped = true;
        setg(eback(), egptr(), egptr());
    }
};

void take_vertex(void* context, tinyobj::real_t x, tinyobj::real_t y, tinyobj::real_t z, tinyobj::real_t /*weight*/) {
    auto& feed = *static_cast<obj_feed*>(context);
    if (!feed.listener.vertex({x, y, z}, feed.listener.context)) {
        feed.stop();
    }
}

void take_face(void* context, tinyobj::index_t* corners, int count) {
    auto& feed = *static_cast<obj_feed*>(context);
    for (int i = 0; i < count && !feed.is_stopped; i++) {
        if (!feed.listener.corner(corners[i].vertex_index, i, feed.listener.context)) {
            feed.stop();
        }
    }
}

} // namespace

bool wits_obj_parse(char* text, size_t length, const wits_obj_listener* listener) {
    try {
        obj_feed feed(text, length, *listener);
        std::istream stream(&feed);
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = take_vertex;
        callbacks.index_cb = take_face;
        return tinyobj::LoadObjWithCallback(stream, callbacks, &feed) && !feed.is_stopped;
    } catch (...) {
        return false;
    }
}
