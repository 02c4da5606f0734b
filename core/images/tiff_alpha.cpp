#include "core/images/tiff_alpha.h"

namespace glint {

QByteArray withStraightAlpha(QByteArray tiff)
{
    enum Tag { SamplesPerPixel = 277, ExtraSamples = 338 };
    enum Alpha : char { Unspecified = 0, Unassociated = 2 };
    const bool isBigEndian = tiff.startsWith("MM");
    const auto isInside = [&](quint64 at) { return at < quint64(tiff.size()); };
    const auto number = [&](quint64 at, quint64 size) {
        quint64 value = 0;
        for (quint64 i = 0; i < size && isInside(at) && isInside(at + size - 1); ++i)
            value = value << 8 | uchar(tiff.at(qsizetype(at + (isBigEndian ? i : size - 1 - i))));
        return value;
    };
    const bool isBigTiff = number(2, 2) == 43;
    const quint64 word = isBigTiff ? 8 : 4;
    const quint64 directory = number(word, word);
    const quint64 countBytes = isBigTiff ? 8 : 2;

    quint64 samples = 1;
    quint64 entry = directory + countBytes;
    for (quint64 left = number(directory, countBytes); left > 0 && isInside(entry);
         --left, entry += 4 + 2 * word) {
        const quint64 value = entry + 4 + word;
        if (number(entry, 2) == SamplesPerPixel)
            samples = number(value, 2);
        const bool isInline = number(entry + 4, word) <= word / 2;
        const quint64 first = isInline ? value : number(value, word);
        if (number(entry, 2) != ExtraSamples || !isInside(first) || !isInside(first + 1))
            continue;
        char &kind = tiff[qsizetype(first) + (isBigEndian ? 1 : 0)];
        if (kind == (samples > 3 ? Unassociated : Unspecified))
            kind = samples > 3 ? Unspecified : Unassociated;
    }
    return tiff;
}

} // namespace glint
