#include "core/assets/assets.h"

#include "core/assets/once_map.h"
#include "core/assets/ramp_cache.h"
#include "core/assets/texture_loading.h"
#include "core/assets/unity_meta.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/images/images.h"
#include "core/images/png.h"
#include "core/models/mesh_cache.h"
#include "core/models/models.h"
#include "core/scene/gradient.h"
#include "core/scene/shapes.h"
#include "core/scene/skies.h"
#include "core/sky/prefiltered_sky.h"

#include <QSet>
#include <QThreadPool>

#include <atomic>

namespace glint {

/// A model, an image or a sky, with the files that it was read from.
template<class T>
struct Asset
{
    Result<T> value;
    Import import;
};

namespace {

using ModelKey = std::pair<QString, int>; // the mesh and its segments
using ModelAsset = Asset<std::shared_ptr<const Model>>;
using SkyKey = std::pair<QString, SunIs>;
using SkyAsset = Asset<std::shared_ptr<const PrefilteredSky>>;

using ImageAsset = Asset<LoadedTexture>;

/// The first member is the file that the image goes by, and the last all else that decides its texels.
using ImageKey = std::pair<QString, QString>;

ImageKey keyOf(const TextureImage &texture)
{
    const auto rampText = [](const ImageRef &image) {
        return image.isGradient() ? gradientText(image.gradient) : QString();
    };
    // Only an image of floats differs between these two uses.
    const bool isSameAsColors = texture.use == ImageUse::Numbers && !mayHoldFloats(texture.image.file);
    return {texture.image.isFile() ? texture.image.file : texture.opacity.file,
            QString("%1 %2 %3 %4 %5 %6 %7 %8")
                .arg(texture.image.embedded)
                .arg(int(isSameAsColors ? ImageUse::Colors : texture.use))
                .arg(int(texture.normalForm))
                .arg(texture.bumpDepth)
                .arg(texture.opacity.embedded)
                .arg(rampText(texture.image), rampText(texture.opacity),
                     texture.image.isFile() ? texture.opacity.file : "alone")};
}

bool isRampAlone(const TextureImage &texture)
{
    return texture.image.isGradient() && !texture.opacity.isSet();
}

Result<QImage> pictureOf(const ImageAsset &asset)
{
    return asset.value.transform([](const LoadedTexture &loaded) { return loaded.image; });
}

Result<std::shared_ptr<const PrefilteredSky>> loadSky(const SkyKey &key, Problems &warnings)
try {
    const Place place{key.first};
    return readBytes(key.first, maxImageFileBytes)
        .and_then([&](const QByteArray &bytes) { return decodePanorama(bytes, place, warnings); })
        .transform([&](Panorama &&panorama) {
            return std::make_shared<const PrefilteredSky>(prefilterSky(std::move(panorama), key.second));
        });
} catch (const std::bad_alloc &) {
    return failure({key.first}, noMemoryForImage);
}

Result<ImageHolders> holdersOf(const TextureImage &texture, Assets &assets)
{
    return attempt([&] {
        ImageHolders holders;
        for (const ImageRef *image : {&texture.image, &texture.opacity}) {
            if (image->embedded >= 0)
                holders.insert(image->file, require(assets.model(image->file))->embeddedImages);
        }
        return holders;
    });
}

Result<Model> builtinModel(const QString &mesh, int segments)
{
    if (std::optional<Model> shape = makeShape(mesh, segments))
        return std::move(*shape);
    QStringList names;
    for (const Choice &shape : builtinShapes())
        names.append(shape.name);
    return failure({}, QString("there is no shape \"%1\"; there are %2").arg(mesh, alternatives(names)));
}

} // namespace

struct Assets::State
{
    OnceMap<ModelKey, ModelAsset> models;
    OnceMap<ImageKey, ImageAsset> images;
    OnceMap<SkyKey, SkyAsset> skies;
    RampCache ramps;
    std::atomic<quint64> revision = 0;

    QString builder;
    Progress progress;

    std::shared_ptr<const ImageAsset> texture(const TextureImage &texture, const ImageHolders &holders)
    {
        return images.get(keyOf(texture), [&] {
            Import import{keyOf(texture).first};
            Result<LoadedTexture> loaded = loadTexture(texture, holders, import);
            return std::make_shared<ImageAsset>(std::move(loaded), import);
        });
    }

    /// Once it is cancelled, no further image is begun.
    void decodeAll(const QList<TextureImage> &work, const ImageHolders &holders)
    {
        using namespace std::chrono_literals;
        if (work.isEmpty())
            return;
        std::atomic<int> done = 0;
        QThreadPool pool;
        for (const TextureImage &image : work) {
            pool.start([&] {
                texture(image, holders);
                ++done;
            });
        }
        while (!pool.waitForDone(QDeadlineTimer(25ms))) {
            if (progress && !progress(double(done) / double(work.size())))
                pool.clear();
        }
    }

    /// Null if it was cancelled.
    std::shared_ptr<ModelAsset> loadModel(const QString &mesh, int segments)
    {
        Import import{mesh, progress};
        Result<Model> model = isBuiltinMesh(mesh) ? builtinModel(mesh, segments) : MeshCache{builder}.load(import);
        const ImageHolders holders{{mesh, model ? model->embeddedImages : QList<QByteArray>()}};
        if (model) {
            findTextures(*model, import);
            decodeAll(imagesThatDecideAlpha(*model, import), holders);
        }
        if ((!model && model.error().cause == cancelledCause) || (progress && !progress(1)))
            return nullptr;
        if (model)
            linkMaterials(*model, import,
                          [&](const TextureImage &one) { return pictureOf(*texture(one, holders)); });
        if (model && !isBuiltinMesh(mesh))
            unity::applyModelMeta(*model, import);
        import.progress = nullptr;
        const auto share = [](Model &&value) { return std::make_shared<const Model>(std::move(value)); };
        return std::make_shared<ModelAsset>(std::move(model).transform(share), import);
    }

    /// Dragging a shape's segments makes a new mesh at each step.
    void dropSpareShapes()
    {
        constexpr int maxSpare = 16;
        int spare = 0;
        models.removeIf([&](const ModelKey &key, const ModelAsset *asset) {
            return key.second > 0 && asset && asset->value && asset->value->use_count() == 1 && ++spare > maxSpare;
        });
    }

    /// `isStale` gets a file and how it was read, which is null while it is being read.
    void forgetIf(const std::function<bool(const QString &file, const Import *)> &isStale)
    {
        QSet<QString> gone;
        models.removeIf([&](const ModelKey &key, const ModelAsset *asset) {
            if (!isBuiltinMesh(key.first) && isStale(key.first, asset ? &asset->import : nullptr))
                gone.insert(key.first);
            return gone.contains(key.first);
        });
        images.removeIf([&](const ImageKey &key, const ImageAsset *asset) {
            if (isStale(key.first, asset ? &asset->import : nullptr))
                gone.insert(key.first);
            return gone.contains(key.first);
        });
        skies.removeIf([&](const SkyKey &key, const SkyAsset *asset) {
            if (isStale(key.first, asset ? &asset->import : nullptr))
                gone.insert(key.first);
            return gone.contains(key.first);
        });
        if (!gone.isEmpty())
            ++revision;
    }
};

Assets::Assets() : m_state(std::make_unique<State>()) {}

Assets::~Assets() = default;

void Assets::setBuilder(const QString &program)
{
    m_state->builder = program;
}

std::unique_ptr<Assets> Assets::fork(std::function<bool(double)> progress) const
{
    auto fork = std::make_unique<Assets>();
    fork->m_state->builder = m_state->builder;
    fork->m_state->progress = std::move(progress);
    fork->adopt(*this);
    fork->forgetChanged();
    // An importer that crashed or ran out of memory may fare better with the same file.
    fork->m_state->models.removeIf(
        [](const ModelKey &, const ModelAsset *asset) { return asset && !asset->value; });
    fork->m_state->images.removeIf(
        [](const ImageKey &, const ImageAsset *asset) { return asset && isOutOfMemory(pictureOf(*asset)); });
    fork->m_state->skies.removeIf([](const SkyKey &, const SkyAsset *asset) { return asset && !asset->value; });
    return fork;
}

void Assets::adopt(const Assets &fork)
{
    for (const auto &[key, asset] : fork.m_state->models.values()) {
        const auto own = m_state->models.peek(key);
        const auto isBetter = [&] {
            const bool isAsGood = own->value.has_value() == asset->value.has_value();
            return isAsGood ? own != asset && own->import.isOutdated() : asset->value.has_value();
        };
        if (own && !isBetter())
            continue;
        m_state->models.set(key, asset);
        if (own) {
            m_state->images.removeIf([&](const ImageKey &image, const ImageAsset *read) {
                return image.first == key.first || (read && read->import.sources.contains(key.first));
            });
            ++m_state->revision;
        }
    }
    for (const auto &[key, asset] : fork.m_state->images.values()) {
        const auto own = m_state->images.peek(key);
        const bool foundMemory = own && isOutOfMemory(pictureOf(*own)) && asset->value;
        if (own && !foundMemory && (own == asset || !own->import.isOutdated()))
            continue;
        m_state->images.set(key, asset);
        if (own)
            ++m_state->revision;
    }
    for (const auto &[key, asset] : fork.m_state->skies.values()) {
        const auto own = m_state->skies.peek(key);
        if (own && (own == asset || (own->value && !own->import.isOutdated())))
            continue;
        m_state->skies.set(key, asset);
        if (own)
            ++m_state->revision;
    }
}

Result<std::shared_ptr<const Model>> Assets::model(const QString &mesh, int segments, Problems *warnings)
{
    const auto load = [&] {
        m_state->dropSpareShapes();
        return m_state->loadModel(mesh, segments);
    };
    const auto asset = m_state->models.get({mesh, isBuiltinMesh(mesh) ? segments : 0}, load);
    if (!asset)
        return failure({mesh}, cancelledCause);
    if (warnings && asset->value)
        warnings->append(asset->import.warnings);
    return asset->value;
}

ModelSource Assets::modelSource()
{
    return [this](const Node &node) { return model(node.mesh, node.segments).value_or(nullptr); };
}

Result<QImage> Assets::image(const ImageRef &image)
{
    return texture({image});
}

Result<QImage> Assets::texture(const TextureImage &image)
{
    if (isRampAlone(image))
        return m_state->ramps.image(image.image.gradient);
    return holdersOf(image, *this).and_then([&](const ImageHolders &holders) {
        return pictureOf(*m_state->texture(image, holders));
    });
}

void Assets::readAhead(const QList<TextureImage> &images, const Sky &sky)
{
    QList<TextureImage> work;
    ImageHolders holders;
    for (const TextureImage &image : images) {
        if (isReady(image))
            continue;
        if (const Result<ImageHolders> own = holdersOf(image, *this)) {
            holders.insert(*own);
            work.append(image);
        }
    }
    QThreadPool beside;
    if (!work.isEmpty() && !isReady(sky))
        beside.start([&] { lightOf(sky); });
    m_state->decodeAll(work, holders);
}

Result<Assets::ImageFile> Assets::imageFile(const TextureImage &image)
{
    return attempt([&] {
        const QImage texels = require(texture(image)); // a broken image is not worth copying
        const ImageHolders holders = require(holdersOf(image, *this));
        if (isRampAlone(image) || require(m_state->texture(image, holders)->value).isMade)
            return ImageFile{pngBytes(texels), "png", true};
        const QByteArray bytes = require(bytesOf(image.image, holders));
        return ImageFile{bytes, imageEnding(bytes)};
    });
}

Result<std::shared_ptr<const PrefilteredSky>> Assets::sky(const QString &image, SunIs sun, Problems *warnings)
{
    const SkyKey key(skyFile(image), sun);
    const auto asset = m_state->skies.get(key, [&] {
        Import import{key.first};
        import.dependOn(key.first);
        auto sky = loadSky(key, import.warnings);
        return std::make_shared<SkyAsset>(std::move(sky), import);
    });
    if (warnings)
        warnings->append(asset->import.warnings);
    return asset->value;
}

std::shared_ptr<const PrefilteredSky> Assets::lightOf(const Sky &sky)
{
    return sky.showsImage() ? this->sky(sky.image, sky.hasSun ? SunIs::InImage : SunIs::TakenOut).value_or(nullptr)
                            : nullptr;
}

bool Assets::isReady(const Sky &sky) const
{
    const auto has = [&](SunIs sun) { return m_state->skies.peek({skyFile(sky.image), sun}) != nullptr; };
    return !sky.showsImage() || (has(SunIs::InImage) && (sky.hasSun || has(SunIs::TakenOut)));
}

bool Assets::isReady(const QString &mesh) const
{
    return isBuiltinMesh(mesh) || m_state->models.peek({mesh, 0});
}

bool Assets::isReady(const TextureImage &image) const
{
    const auto isInBrokenModel = [&](const ImageRef &one) {
        const auto holder = one.embedded < 0 ? nullptr : m_state->models.peek({one.file, 0});
        return holder && !holder->value;
    };
    return isRampAlone(image) || m_state->images.peek(keyOf(image)) || isInBrokenModel(image.image)
           || isInBrokenModel(image.opacity);
}

QStringList Assets::companionsOf(const QString &file) const
{
    const auto asset = m_state->models.peek({file, 0});
    QStringList files = asset ? asset->import.sources.keys() : QStringList();
    files.removeAll(file);
    return files;
}

void Assets::forget(const QString &file)
{
    m_state->forgetIf([&](const QString &own, const Import *import) {
        return own == file || (import && import->sources.contains(file));
    });
}

void Assets::forgetChanged()
{
    m_state->forgetIf([](const QString &, const Import *import) { return import && import->isOutdated(); });
}

void Assets::forgetAllBut(const QStringList &files)
{
    const QSet<QString> kept(files.begin(), files.end());
    m_state->forgetIf([&](const QString &file, const Import *import) {
        return import && !kept.contains(file) && !isPresetPath(file);
    });
}

quint64 Assets::revision() const
{
    return m_state->revision;
}

} // namespace glint
