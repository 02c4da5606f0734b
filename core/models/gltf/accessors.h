#pragma once

#include "core/models/gltf/file.h"

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace glint::gltf {

/// An accessor's items, end to end.
struct Items
{
    size_t width = 1; ///< Numbers in each.
    std::vector<float> numbers;

    size_t size() const { return numbers.size() / width; }
    /// What a narrower item lacks is as in (0, 0, 0, 1).
    glm::vec4 operator[](size_t index) const
    {
        glm::vec4 item(0, 0, 0, 1);
        std::copy_n(&numbers[index * width], std::min<size_t>(width, 4), &item.x);
        return item;
    }
};

/// How many numbers an accessor has in each item. It must be from `least` to `most`.
size_t widthOf(const Element &accessor, size_t least, size_t most);
/// Brings whole numbers into the range up to 1, if the accessor says that they are normalized.
void normalize(Items &items, const Element &accessor);

/// The numbers of some of an accessor's items, rising and in range. None stands for all.
using Chosen = std::span<const uint32_t>;

/// Of any component type, sparse or not.
Items readItems(File &file, const Element &accessor, size_t leastWidth, size_t mostWidth, Chosen chosen = {});
std::vector<uint32_t> readIndices(File &file, const Element &accessor);

} // namespace glint::gltf
