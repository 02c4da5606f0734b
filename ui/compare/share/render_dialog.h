#pragma once

#include "render/render_job.h"
#include "ui/compare/studio/drawing_job.h"
#include "ui/compare/studio/studio.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QSlider;

namespace glint {

class RenderForm;

/// Saves or copies a picture, a contact sheet or an animation. It deletes itself.
class RenderDialog : public QDialog
{
    Q_OBJECT

public:
    explicit RenderDialog(Studio &studio);

    /// Stops the render, if one is running, and otherwise closes.
    void reject() override;

private:
    void display();
    void orderPreview(QSize fullSize);
    void takePreview(int request, const Result<QImage> &picture);
    void showPreview(const QImage &picture);
    void say(const QString &text, bool isError = false);
    void copy();
    void save();
    QString askPath();
    void encode(const QImage &picture, const QString &path);
    void start(const DrawingJob::Work &work);
    void stop();
    void write(const Rendered &rendered, const QString &path);

    Studio &m_studio;
    RenderForm *m_form;
    QLabel *m_preview;
    QSlider *m_frame;
    QProgressBar *m_progress;
    QLabel *m_summary;
    QPushButton *m_copy = nullptr;
    QPushButton *m_save = nullptr;
    std::unique_ptr<DrawingJob> m_job;
    int m_request = 0; ///< Counts the previews that were ordered.
};

} // namespace glint
