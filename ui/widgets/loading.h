#pragma once

#include "core/assets/assets.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace glint {

/// Work that ends within this time is not worth a dialog or a bar.
constexpr std::chrono::milliseconds briefWait(250);

/// Reads models and images on another thread. It gets a fork of the assets, so that drawing never waits for it.
using Load = std::function<void(Assets &fork)>;

/// Runs `load` and waits for it. If that takes long, a dialog shows how far it is. False if the user gave up;
/// otherwise `assets` has what was read.
bool loadWithProgress(Assets &assets, const QString &file, const Load &load);

class LoadThread;

/// Runs one load at a time while the user goes on working, and shows itself if that takes long.
class LoadingBar : public QWidget
{
public:
    LoadingBar();
    ~LoadingBar() override;
    Q_DISABLE_COPY_MOVE(LoadingBar)

    /// `finish` is called once `assets` has what was read, with the fork, or with null if it was cancelled.
    void start(Assets &assets, const QString &file, const Load &load, const std::function<void(Assets *)> &finish);
    void cancel();
    bool isBusy() const { return m_thread != nullptr; }

private:
    void poll();

    QLabel *m_label;
    QProgressBar *m_progress;
    QTimer m_polling;
    std::unique_ptr<LoadThread> m_thread;
    std::function<void(Assets *)> m_finish;
};

} // namespace glint
