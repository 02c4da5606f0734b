#pragma once

#include "core/base/problem.h"
#include "core/scene/placing.h"

#include <QImage>

namespace glint {

struct PrefilteredSky;
enum class SunIs;

/// The models, images and skies that scenes name, each read once. Failures are remembered too. Any thread may call
/// it, and waits only for the file that it asks for.
class Assets
{
public:
    Assets();
    ~Assets();
    Q_DISABLE_COPY_MOVE(Assets)

    /// Has model files read by this program in a child process, and the results cached on disk. Without one they
    /// are read in this process, which a damaged file can crash.
    void setBuilder(const QString &program);

    /// Another Assets for a worker to fill, while this one goes on answering at once. It starts with all that has
    /// not changed on disk. Its loads tell `progress` how far they are, from 0 to 1, and fail if that says no.
    std::unique_ptr<Assets> fork(std::function<bool(double fraction)> progress) const;
    /// Takes what a fork has read. A model that can no longer be read stays as it was.
    void adopt(const Assets &fork);

    /// A built-in shape or a model file. `warnings` gets what was noticed when the file was read.
    Result<std::shared_ptr<const Model>> model(const QString &mesh, int segments = 0,
                                               Problems *warnings = nullptr);
    /// For placeMeshes(). It refers to this object.
    ModelSource modelSource();

    /// As Format_RGBA8888, top row first. Its cacheKey() stays the same until the file is forgotten.
    Result<QImage> image(const ImageRef &image);
    /// An image as a texture slot reads it: Format_RGBA8888 or Format_RGBA64.
    Result<QImage> texture(const TextureImage &image);
    /// Reads images and a sky side by side, so that texture() and lightOf() answer at once.
    void readAhead(const QList<TextureImage> &images, const Sky &sky = {});
    /// A texture as a file, with its usual ending, for copying beside an export.
    struct ImageFile
    {
        QByteArray bytes;
        QString ending;      ///< "png"
        bool isMade = false; ///< No file of the user's holds these texels.
    };
    Result<ImageFile> imageFile(const TextureImage &image);

    /// A built-in sky or a panorama's file, ready to light with. `warnings` gets what was noticed when it was
    /// read.
    Result<std::shared_ptr<const PrefilteredSky>> sky(const QString &image, SunIs sun,
                                                      Problems *warnings = nullptr);
    /// What lights a scene. Null if the sky is off or a gradient, or if its file cannot be read.
    std::shared_ptr<const PrefilteredSky> lightOf(const Sky &sky);

    /// Whether model(), texture() or sky() would answer at once.
    bool isReady(const QString &mesh) const;
    bool isReady(const TextureImage &image) const;
    bool isReady(const Sky &sky) const;

    /// The other files that reading `file` opened, such as a model's .mtl.
    QStringList companionsOf(const QString &file) const;
    /// Drops all that was read from a file, so that it is read again.
    void forget(const QString &file);
    /// Drops what has changed on disk since it was read.
    void forgetChanged();
    /// Frees the memory of all other files.
    void forgetAllBut(const QStringList &files);
    /// Grows whenever an earlier answer may no longer hold.
    quint64 revision() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace glint
