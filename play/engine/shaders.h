// The renderer's shaders. A colour is squared to stand for light, which is near enough to sRGB and much cheaper.
#pragma once

static const char mesh_vertex[] =
    "layout(location = 0) in vec4 corner;\n"
    "layout(location = 1) in vec4 paint;\n"
    "layout(location = 2) in vec4 row_x;\n"
    "layout(location = 3) in vec4 row_y;\n"
    "layout(location = 4) in vec4 row_z;\n"
    "layout(location = 5) in vec4 tint;\n"
    "layout(location = 6) in vec4 limbs;\n"
    "uniform mat4 view;\n"
    "uniform float clock;\n"
    "out vec3 world;\n"
    "flat out vec4 surface;\n" // Its last is the glow, or -1 for water.
    "flat out vec3 ghost;\n"
    "void main() {\n"
    "    ghost = tint.rgb;\n"
    "    int part = int(paint.a * 255.0 + 0.5);\n"
    "    float angle = dot(limbs, vec4(equal(ivec4(part), ivec4(1, 2, 3, 4))));\n"
    "    float s = sin(angle), c = cos(angle), y = corner.y - corner.w;\n"
    "    vec4 p = vec4(corner.x, corner.w + y * c + corner.z * s, corner.z * c - y * s, 1.0);\n"
    "    world = vec3(dot(row_x, p), dot(row_y, p), dot(row_z, p));\n"
    "    if (part == 5) {\n"
    "        world.y += 0.055 * sin(world.x * 1.3 + world.z * 0.7 + clock * 1.4)\n"
    "                 + 0.045 * sin(world.z * 1.9 - world.x * 0.6 - clock * 1.1);\n"
    "    }\n"
    "    vec3 own = paint.rgb == vec3(1.0, 0.0, 1.0) ? tint.rgb : paint.rgb;\n"
    "    surface = vec4(own * own, part == 5 ? -1.0 : tint.a);\n"
    "    gl_Position = view * vec4(world, 1.0);\n"
    "}\n";

// One of these two goes before a fragment shader that calls cut(). A shader that can discard is slower, even if it
// never does.
static const char whole_prelude[] = "in vec3 world;\n"
                                    "uniform vec3 eye;\n"
                                    "void cut() {}\n";

static const char cutaway_prelude[] =
    "in vec3 world;\n"
    "uniform vec3 eye, focus;\n"
    "uniform float ceiling, radius;\n"
    "void cut() {\n"
    "    vec3 way = focus - eye;\n"
    "    float share = dot(world - eye, way) / dot(way, way);\n"
    "    bool is_between = share < 1.0 && distance(world, eye + share * way) < radius * (2.0 - share);\n"
    "    if (world.y > ceiling || (is_between && world.y > focus.y)) discard;\n"
    "}\n";

static const char shadow_fragment[] = "void main() { cut(); }\n";

static const char ghost_fragment[] = "flat in vec3 ghost;\n"
                                     "out vec4 pixel;\n"
                                     "void main() { pixel = vec4(0.85 * ghost, 0.7); }\n";

static const char mesh_fragment[] =
    "flat in vec4 surface;\n"
    "uniform mat4 sun_view;\n"
    "uniform vec3 sun, sunlight, zenith, horizon;\n"
    "uniform float haze, texel;\n"
    "uniform sampler2DShadow shadows;\n"
    "out vec4 pixel;\n"
    "float lit(vec3 normal) {\n"
    "    vec3 p = (sun_view * vec4(world + normal * texel * 2.5, 1.0)).xyz * 0.5 + 0.5;\n"
    "    float d = 1.0 / float(textureSize(shadows, 0).x);\n"
    "    float sum = texture(shadows, p + vec3(1.1 * d, 0.4 * d, 0.0)) + texture(shadows, p + vec3(-0.4 * d, 1.1 * d, "
    "0.0))\n"
    "              + texture(shadows, p - vec3(1.1 * d, 0.4 * d, 0.0)) + texture(shadows, p + vec3(0.4 * d, -1.1 * d, "
    "0.0));\n"
    "    vec3 edge = abs(p - 0.5);\n"
    "    return mix(sum / 4.0, 1.0, smoothstep(0.45, 0.5, max(edge.x, max(edge.y, edge.z))));\n"
    "}\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));\n"
    "    float shade = lit(normal);\n"
    "    cut();\n"
    "    vec3 ambient = mix(vec3(0.42, 0.37, 0.36), mix(zenith, vec3(0.5), 0.7), normal.y * 0.5 + 0.5);\n"
    "    vec3 light = surface.rgb * (ambient + sunlight * 0.72 * max(dot(normal, sun), 0.0) * shade);\n"
    "    float far = distance(eye, world);\n"
    "    if (surface.a < 0.0) {\n"
    "        vec3 bounce = reflect((world - eye) / far, normalize(normal * vec3(2.0, 1.0, 2.0)));\n"
    "        float grazing = 1.0 - abs(bounce.y);\n"
    "        light = mix(light, horizon, 0.04 + 0.4 * grazing * grazing * grazing);\n"
    "        light += sunlight * 0.3 * shade * pow(max(dot(bounce, sun), 0.0), 24.0);\n"
    "    }\n"
    "    light = mix(light, surface.rgb * 1.25 + 0.12, max(surface.a, 0.0));\n"
    "    float depth = far / haze;\n"
    "    pixel = vec4(sqrt(mix(horizon, light, exp2(-2.5 * depth * depth * depth))), 1.0);\n"
    "}\n";

static const char sky_vertex[] =
    "uniform mat4 view;\n" // Its inverse.
    "out vec4 far_point;\n"
    "void main() {\n"
    "    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);\n"
    "    far_point = view * vec4(gl_Position.xy, 0.9, 1.0);\n"
    "}\n";

static const char sky_fragment[] =
    "in vec4 far_point;\n"
    "uniform vec3 eye, sun, sunlight, zenith, horizon;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 way = normalize(far_point.xyz / far_point.w - eye);\n"
    "    float height = 1.0 - exp2(-7.0 * max(way.y, 0.0));\n"
    "    float near_sun = max(dot(way, sun), 0.0);\n"
    "    vec3 glare = sunlight * (0.35 * pow(near_sun, 30.0) + smoothstep(0.9988, 0.9992, near_sun));\n"
    "    pixel = vec4(sqrt(mix(horizon, zenith, height) + glare * height), 1.0);\n"
    "}\n";
