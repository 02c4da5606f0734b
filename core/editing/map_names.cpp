#include "core/editing/map_names.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace glint {
namespace {

/// "Rock032_2K-JPG_NormalGL" has the words rock, 032, normal and gl.
QStringList wordsOfName(const QString &file)
{
    static const QRegularExpression noise(
        R"(<UDIM>|(?<![A-Za-z0-9])(\d{1,2}[kK]|\d+ ?bits?|(?i:jpe?g|png|exr|tiff?|tga|lod\d|var\d))(?![A-Za-z0-9]))");
    static const QRegularExpression word(R"(\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+)");
    QStringList words;
    for (const QRegularExpressionMatch &match : word.globalMatch(QFileInfo(file).completeBaseName().remove(noise)))
        words.append(match.captured().toLower());
    return words;
}

std::optional<MapPurpose> purposeOfWord(const QString &word)
{
    static const QList<QRegularExpression> patterns = [] {
        QList<QRegularExpression> all;
        for (const MapPurposeInfo &info : mapPurposes())
            all.append(
                QRegularExpression(QRegularExpression::anchoredPattern("(" + info.words + ")(map|tex|texture)?")));
        return all;
    }();
    const auto found =
        std::ranges::find_if(patterns, [&](const QRegularExpression &one) { return one.match(word).hasMatch(); });
    return found == patterns.end() ? std::nullopt : std::optional(MapPurpose(found - patterns.begin()));
}

} // namespace

const QList<MapPurposeInfo> &mapPurposes()
{
    using enum MapPurpose;
    static const QString normal("(normals?|norm?|nrml?|nml)");
    static const QString metal("metal(lic|ness)?");
    static const QString rough("rough(ness)?");
    static const QString occlusion("((ambient)?occlusion|(mixed)?ao)");
    static const QString smooth("(smooth(ness)?|gloss(iness)?)");
    static const QList<MapPurposeInfo> purposes{
        {Unused, "Not used",
         "curv(ature)?|cavity|convexity|concavity|(mat(erial)?|colou?r)?id|position|preview|thumb(nail)?|fuzz|mask(?!map)|sss|"
         "subsurface(colou?r)?|scatter(ing)?(colou?r)?|(world|object)(space)?normals?|bentnormals?|normal(bump|object)|"
         "dp?ra?f?|lightmap|flow|ior|sheen(colou?r)?|specularlevel|anisotropy(angle|rotation)|(clear)?coat(roughness|normal)|refl(ection)?"},
        {Color, "Colour",
         "albedo(transparency)?|alb|diffuse(colou?r)?|diff?|(base)?colou?r|col|basemap|maintex|bc|d|b"},
        {Normal, "Normal", normal + "((open)?gl)?|(open)?gl" + normal + "|n"},
        {NormalDirectX, "Normal (DirectX)", normal + "(dx|directx)|(dx|directx)" + normal},
        {Bump, "Bump", "bump"},
        {Height, "Height", "height|displacement|displace|disp|parallax|h"},
        {Roughness, "Roughness", rough + "|rgh|r"},
        {Smoothness, "Smoothness", smooth},
        {Metallic, "Metallic", metal + "|mtl|m"},
        {Occlusion, "Occlusion", occlusion + "|occ"},
        {Specular, "Specular", "spec(ular)?(colou?r)?|s"},
        {Opacity, "Opacity", "opacity(mask)?|alpha|cutout"},
        {Emission, "Emission", "emissi(on|ve)(colou?r)?|emit|glow|e"},
        {OcclusionRoughnessMetallic, "Occlusion, roughness, metallic",
         "orm|arm|aorm|" + occlusion + rough + metal},
        {RoughnessMetallicOcclusion, "Roughness, metallic, occlusion", "rmao?|rmo|" + rough + metal + occlusion},
        {MetallicRoughnessOcclusion, "Metallic, roughness, occlusion", "mrao?|mro|" + metal + rough + occlusion},
        {OcclusionRoughness, "Occlusion, roughness (Quixel)", "ordp?"},
        {MetallicRoughness, "Metallic, roughness (glTF)", metal + rough + '|' + rough + metal},
        {MetallicSmoothness, "Metallic, smoothness (Unity)", metal + smooth},
        {SpecularSmoothness, "Specular, smoothness", "spec(ular)?" + smooth},
        {HdrpMask, "Mask map (HDRP)", "maskmap"},
        {Clearcoat, "Clear coat", "clearcoat"},
        {Anisotropy, "Anisotropy", "anisotropy"},
        {Iridescence, "Iridescence", "iridescence"},
        {Transmission, "Transmission", "transmission"},
        {Translucency, "Translucency", "translucency"},
        {Thickness, "Thickness", "thickness"}};
    return purposes;
}

MapName readMapName(const QString &file)
{
    constexpr qsizetype longestTerm = 4;
    // "Gun_Metal_Roughness" is the roughness of gun metal, where "Gun_MetalRoughness" has both.
    static const QStringList commonWords{"metal", "rough", "coat", "object", "world", "bent"};
    static const QStringList doubtfulTerms{"metal", "rough", "smooth", "b", "dr"};
    const QStringList words = wordsOfName(file);
    const auto isNumber = [](const QString &word) { return word.front().isDigit(); };
    for (qsizetype end = words.size(); end > 0; --end) {
        for (qsizetype start = std::max<qsizetype>(end - longestTerm, 0); start < end; ++start) {
            const QString term = words.sliced(start, end - start).join(QString());
            // One letter is a suffix, as Unreal has them. Elsewhere in a name it may mean anything.
            const bool isSuffix =
                (start > 0 || term.size() > 1) && std::ranges::all_of(words.sliced(end), isNumber);
            const bool isSetsName = end - start > 1 && commonWords.contains(words[start])
                                    && !QFileInfo(file).fileName().contains(term, Qt::CaseInsensitive);
            const std::optional<MapPurpose> purpose = isSetsName ? std::nullopt : purposeOfWord(term);
            const bool isDoubtful = doubtfulTerms.contains(term);
            if (purpose && (isSuffix || (term.size() > 1 && !isDoubtful))) {
                return {words.join(' '),
                        words.first(start).join(' '),
                        purpose,
                        term.contains("gl") || purpose == MapPurpose::NormalDirectX,
                        words.first() == "t",
                        isDoubtful};
            }
        }
    }
    return {words.join(' '), words.join(' ')};
}

} // namespace glint
