#pragma once

#include "core/compare/cells.h"
#include "core/compare/picture_difference.h"

#include <QObject>
#include <QPointF>

namespace glint {

class Document;
class Viewport;
class Workbench;

struct Loupe
{
    QPointF spot{0.5, 0.5}; ///< In the picture, 0 to 1 from its top left.
    double zoom = 8;
    bool followsHighlight = true; ///< Until it is moved by hand.

    bool operator==(const Loupe &) const = default;
};

/// What a drag does to a picture that is being lined up.
enum class LineUpMode { Off, Move, Paint, Erase };

/// How the comparison is being looked at. Unlike the comparison itself, this is neither saved nor undone.
struct Viewing
{
    double wipe = 0.5;
    bool isFlipped = false;
    int gain = defaultGain;
    double opacity = 0.5; ///< Of the upper side of an overlay.
    LineUpMode lineUp = LineUpMode::Off;
    double brushSize = 60; ///< The mask's, in points across.
    std::optional<Loupe> loupe;
    bool isProbing = false;
    bool isPresenting = false;
    bool hidesValues = false; ///< While presenting.

    bool showsValues() const { return !isPresenting || !hidesValues; }
    bool operator==(const Viewing &) const = default;
};

/// What the comparison's tools, bars and panels share: its cells, and the edits that more than one of them makes.
class Studio : public QObject
{
    Q_OBJECT

public:
    explicit Studio(Workbench &workbench);

    Workbench &workbench() const { return m_workbench; }
    Document &document() const;
    Viewport &viewport() const;
    const Scene &scene() const;
    const Comparison &comparison() const { return shownScene().comparison; }

    /// Shows another scene in the document's place, as a match does on its way; or with none, the document again.
    void showTrial(std::optional<Scene> trial);
    bool showsTrial() const { return m_trial.has_value(); }

    /// The scene alone where the comparison has a problem.
    const Cells &cells() const;
    const std::optional<Problem> &problem() const;
    /// The chosen cell, or -1.
    int chosen() const;

    const Viewing &viewing() const { return m_viewing; }
    void view(const std::function<void(Viewing &)> &change);
    int hovered() const { return m_hovered; }
    void hover(int cell);

    /// With nothing to show yet, Sweep opens the ladder and A/B pins the present look.
    void setMode(CompareMode mode);
    void showLadder();
    /// Starts the sweep that runs across (0) or down (1), with values to suit the setting.
    void sweep(int axis, const Setting &setting, const QString &key = {});
    /// Changes nothing, and gives the reason, if the sweeps cannot be shown.
    Result<void> trySweeps(const QList<Sweep> &sweeps);
    /// Adopts a sweep's cell; marks a snapshot.
    void choose(int cell);
    void refineAround(int cell);

    void pin();
    void askForPicture();
    void pinPictureFile(const QString &file);
    void show(const QStringList &snapshots);
    void setLayout(SnapshotLayout layout);
    void restore(const QString &snapshot);
    bool keep(const QString &note);

signals:
    void changed(); ///< The scene, or how it is viewed.
    void hoverChanged();

private:
    const Scene &shownScene() const { return m_trial ? *m_trial : scene(); }
    void updateCells() const;

    Workbench &m_workbench;
    Viewing m_viewing;
    std::optional<Scene> m_trial;
    int m_hovered = -1;
    mutable std::optional<Scene> m_source; ///< What m_cells was made from.
    mutable Cells m_cells;
    mutable std::optional<Problem> m_problem;
};

} // namespace glint
