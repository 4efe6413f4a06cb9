// Affine transforms, in doubles.
#pragma once

#include <array>

namespace wits::gltf {

using point = std::array<double, 3>;

struct transform {
    std::array<point, 4> columns = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}}; // The last is the translation.

    /// From the 16 numbers of a matrix, column by column.
    static transform from_matrix(const double* m) {
        return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}}};
    }

    /// Scales, rotates and then translates. The quaternion is x, y, z, w, and is normalised, since files round it.
    static transform from_parts(point translation, std::array<double, 4> rotation, point scale) {
        auto [x, y, z, w] = rotation;
        double norm = x * x + y * y + z * z + w * w;
        double s = norm > 0 ? 2 / norm : 0;
        transform result = {{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                              {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                              {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                              translation}}};
        for (size_t axis = 0; axis < 3; axis++) {
            for (double& value : result.columns[axis]) {
                value *= scale[axis];
            }
        }
        return result;
    }

    /// `w` is 1 for a position, and 0 for a direction.
    point apply(point p, double w = 1) const {
        point result;
        for (size_t i = 0; i < 3; i++) {
            result[i] = columns[0][i] * p[0] + columns[1][i] * p[1] + columns[2][i] * p[2] + columns[3][i] * w;
        }
        return result;
    }

    transform operator*(const transform& first) const {
        const auto& [x, y, z, origin] = first.columns;
        return {{{apply(x, 0), apply(y, 0), apply(z, 0), apply(origin)}}};
    }

    bool is_mirror() const {
        const auto& [a, b, c, origin] = columns;
        return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                   a[2] * (b[0] * c[1] - b[1] * c[0]) <
               0;
    }
};

} // namespace wits::gltf
