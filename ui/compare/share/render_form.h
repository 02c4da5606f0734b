#pragma once

#include "render/render_job.h"
#include "ui/compare/studio/studio.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace glint {

/// The choices of the Render dialog. It shows only those that matter as things stand.
class RenderForm : public QWidget
{
    Q_OBJECT

public:
    explicit RenderForm(const Studio &studio);

    RenderJob job() const;
    /// Whether the picture is the viewport's own, with its wipe, loupe and view mode. The job then gives only its
    /// size and quality.
    bool wantsView() const;
    bool wantsOneAnimationFile() const;

    /// The next dialog starts with these choices.
    void remember() const;

signals:
    void changed();

private:
    enum class Subject { Scene, Sheet, View };
    enum class Quality { Draft, Standard, Best };

    QComboBox *addList(const QString &name, const QString &label);
    QSpinBox *addNumber(const QString &name, const QString &label, int most);
    QCheckBox *addSwitch(const QString &name, const QString &text);
    void addSizeRows();
    void addMotionRows();
    /// The controls that do not depend on what the viewport shows.
    QList<QWidget *> lastingControls() const;
    void recall();
    Subject subject() const;
    Motion motion() const;
    void followSubject();
    void showRows();

    const Studio &m_studio;
    QFormLayout *m_form;
    QComboBox *m_subject = nullptr;
    QComboBox *m_size = nullptr;
    QSpinBox *m_width = nullptr;
    QSpinBox *m_height = nullptr;
    QSpinBox *m_columns = nullptr;
    QComboBox *m_quality = nullptr;
    QCheckBox *m_transparent = nullptr;
    QCheckBox *m_labels = nullptr;
    QComboBox *m_motion = nullptr;
    QSpinBox *m_frames = nullptr;
    QSpinBox *m_rate = nullptr;
    QComboBox *m_format = nullptr;
    QDoubleSpinBox *m_time = nullptr;
};

} // namespace glint
