#include "core/assets/assets.h"

#include "core/assets/once_map.h"
#include "core/assets/ramp_cache.h"
#include "core/assets/unity_meta.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/images/images.h"
#include "core/images/png.h"
#include "core/models/mesh_cache.h"
#include "core/models/models.h"
#include "core/scene/roles.h"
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
using ImageKey = std::pair<QString, int>; // the file and the image's number within it
using ModelAsset = Asset<std::shared_ptr<const Model>>;
using SkyKey = std::pair<QString, SunIs>;
using SkyAsset = Asset<std::shared_ptr<const PrefilteredSky>>;

Place placeOf(const ImageRef &image)
{
    return {.file = image.file, .path = image.embedded < 0 ? QString() : QString("image %1").arg(image.embedded)};
}

Result<QByteArray> bytesOf(const ImageRef &image, const Model *model)
{
    if (image.embedded < 0)
        return readBytes(image.file, maxImageFileBytes);
    if (image.embedded >= model->embeddedImages.size())
        return failure(placeOf(image), "the model holds no such image");
    return model->embeddedImages[image.embedded];
}

/// It runs on the threads of a pool, where an exception would end the program.
Result<QImage> loadImage(const ImageRef &image, const Model *model)
try {
    return bytesOf(image, model).and_then([&](const QByteArray &bytes) {
        return decodeImage(bytes, placeOf(image));
    });
} catch (const std::bad_alloc &) {
    return failure(placeOf(image), noMemoryForImage);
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
    OnceMap<ImageKey, Asset<QImage>> images;
    OnceMap<SkyKey, SkyAsset> skies;
    RampCache ramps;
    std::atomic<quint64> revision = 0;

    QString builder;
    Progress progress;

    /// `model` is the one that holds the image, if it is embedded.
    Result<QImage> image(const ImageRef &image, const Model *model)
    {
        if (image.isGradient())
            return ramps.image(image.gradient);
        const auto asset = images.get({image.file, image.embedded}, [&] {
            Import import{image.file};
            import.dependOn(image.file);
            return std::make_shared<Asset<QImage>>(loadImage(image, model), import);
        });
        return asset->value;
    }

    /// Each image comes with the model that holds it. Once it is cancelled, no further image is begun.
    void decodeAll(const QList<std::pair<ImageRef, const Model *>> &work)
    {
        using namespace std::chrono_literals;
        if (work.isEmpty())
            return;
        std::atomic<int> done = 0;
        QThreadPool pool;
        for (const auto &[ref, model] : work) {
            pool.start([&] {
                std::ignore = image(ref, model);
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
        if (model) {
            findTextures(*model, import);
            QList<std::pair<ImageRef, const Model *>> bumpMaps;
            for (const Material &material : std::as_const(model->materials)) {
                if (const Texture bump = textureFor(material.look, Role::NormalMap); bump.isSet())
                    bumpMaps.append({bump.image, &*model});
            }
            decodeAll(bumpMaps);
        }
        if ((!model && model.error().cause == cancelledCause) || (progress && !progress(1)))
            return nullptr;
        if (model)
            linkMaterials(*model, import, [&](const ImageRef &ref) { return image(ref, &*model); });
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
        images.removeIf([&](const ImageKey &key, const Asset<QImage> *asset) {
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
        [](const ImageKey &, const Asset<QImage> *asset) { return asset && isOutOfMemory(asset->value); });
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
            m_state->images.removeIf(
                [&](const ImageKey &image, const auto *) { return image.first == key.first; });
            ++m_state->revision;
        }
    }
    for (const auto &[key, asset] : fork.m_state->images.values()) {
        const auto own = m_state->images.peek(key);
        const bool foundMemory = own && isOutOfMemory(own->value) && asset->value;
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
    if (image.embedded < 0)
        return m_state->image(image, nullptr);
    return model(image.file).and_then([&](const auto &holder) { return m_state->image(image, holder.get()); });
}

void Assets::readAhead(const QList<ImageRef> &images)
{
    QList<std::pair<ImageRef, const Model *>> work;
    QList<std::shared_ptr<const Model>> holders;
    for (const ImageRef &image : images) {
        if (isReady(image))
            continue;
        holders.append(image.embedded < 0 ? nullptr : model(image.file).value_or(nullptr));
        if (image.embedded < 0 || holders.last())
            work.append({image, holders.last().get()});
    }
    m_state->decodeAll(work);
}

Result<Assets::ImageFile> Assets::imageFile(const ImageRef &image)
{
    if (image.isGradient())
        return ImageFile{pngBytes(m_state->ramps.image(image.gradient)), "png"};
    return attempt([&] {
        require(this->image(image)); // a broken image is not worth copying
        const std::shared_ptr<const Model> holder = image.embedded < 0 ? nullptr : require(model(image.file));
        const QByteArray bytes = require(bytesOf(image, holder.get()));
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

bool Assets::isReady(const ImageRef &image) const
{
    if (image.isGradient() || m_state->images.peek({image.file, image.embedded}))
        return true;
    const auto holder = image.embedded < 0 ? nullptr : m_state->models.peek({image.file, 0});
    return holder && !holder->value;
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
