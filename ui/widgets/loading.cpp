#include "ui/widgets/loading.h"

#include "core/base/threads.h"
#include "ui/widgets/small_widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QThread>

#include <atomic>

namespace glint {

using namespace std::chrono_literals;

class LoadThread : public QThread
{
public:
    LoadThread(Assets &assets, Load load)
        : m_assets(assets), m_load(std::move(load)), m_fork(assets.fork([this](double fraction) {
              m_percent = int(fraction * 100);
              return !m_isCancelled;
          }))
    {
        setStackSize(mainStackBytes);
        start();
    }

    ~LoadThread() override
    {
        cancel();
        wait();
    }
    Q_DISABLE_COPY_MOVE(LoadThread)

    int percent() const { return m_percent; }
    /// Until then it is not worth showing.
    QDeadlineTimer brief() const { return m_brief; }
    void cancel() { m_isCancelled = true; }
    bool isCancelled() const { return m_isCancelled; }

    /// Once it has finished. Null if it was cancelled.
    Assets *deliver()
    {
        if (m_isCancelled)
            return nullptr;
        m_assets.adopt(*m_fork);
        return m_fork.get();
    }

private:
    void run() override { m_load(*m_fork); }

    Assets &m_assets;
    Load m_load;
    std::unique_ptr<Assets> m_fork;
    QDeadlineTimer m_brief{briefWait};
    std::atomic<int> m_percent = 0;
    std::atomic<bool> m_isCancelled = false;
};

bool loadWithProgress(Assets &assets, const QString &file, const Load &load)
{
    LoadThread thread(assets, load);
    if (thread.wait(thread.brief()))
        return thread.deliver();

    QProgressDialog dialog({}, QObject::tr("Cancel"), 0, 101, QApplication::activeWindow());
    dialog.setObjectName("loadingDialog");
    dialog.setWindowTitle(QObject::tr("Loading"));
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setMinimumWidth(360);
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(file.isEmpty() ? QObject::tr("Models and textures") : QFileInfo(file).fileName());
    dialog.setLabel(label);
    auto *bar = new QProgressBar;
    bar->setTextVisible(false);
    dialog.setBar(bar);

    // An image that is being decoded cannot be interrupted, so the window is kept alive until that ends.
    QEventLoop waiting;
    QTimer polling;
    polling.callOnTimeout(&dialog, [&] {
        bar->setValue(thread.percent());
        if (dialog.wasCanceled() || !dialog.isVisible()) {
            thread.cancel();
            label->setText(QObject::tr("Stopping…"));
            dialog.show();
        }
        if (thread.isFinished())
            waiting.quit();
    });
    polling.start(30ms);
    dialog.show();
    waiting.exec();
    return thread.isFinished() && thread.deliver();
}

LoadingBar::LoadingBar() : m_label(new ElidedLabel), m_progress(new QProgressBar)
{
    setObjectName("loadingBar");
    m_progress->setAccessibleName(QObject::tr("Progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(160);
    auto *stop = new QPushButton(QObject::tr("Cancel"));
    stop->setObjectName("cancelLoading");
    connect(stop, &QPushButton::clicked, this, &LoadingBar::cancel);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_progress);
    layout->addWidget(stop);
    m_polling.callOnTimeout(this, &LoadingBar::poll);
    hide();
}

LoadingBar::~LoadingBar() = default;

void LoadingBar::start(Assets &assets, const QString &file, const Load &load,
                       const std::function<void(Assets *)> &finish)
{
    m_label->setText(QObject::tr("Reloading %1…").arg(QFileInfo(file).fileName()));
    m_thread = std::make_unique<LoadThread>(assets, load);
    m_finish = finish;
    m_polling.start(15ms);
}

void LoadingBar::cancel()
{
    if (m_thread)
        m_thread->cancel();
    hide();
}

void LoadingBar::poll()
{
    if (!m_thread->isFinished()) {
        m_progress->setValue(m_thread->percent());
        setVisible(m_thread->brief().hasExpired() && !m_thread->isCancelled());
        return;
    }
    hide();
    // What waits behind a dialog holds a copy of the scene or a row of a panel, which this change would outdate.
    if (QApplication::activeModalWidget())
        return;
    m_polling.stop();
    const std::unique_ptr<LoadThread> thread = std::move(m_thread);
    std::exchange(m_finish, {})(thread->deliver());
}

} // namespace glint
