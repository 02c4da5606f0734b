#include "ui/widgets/saving.h"

#include "core/base/threads.h"
#include "ui/widgets/loading.h"

#include <QApplication>
#include <QCloseEvent>
#include <QProgressDialog>
#include <QSemaphore>
#include <QThread>

namespace glint {
namespace {

class SavingDialog : public QProgressDialog
{
public:
    SavingDialog() : QProgressDialog(QObject::tr("Writing files…"), {}, 0, 0, QApplication::activeWindow())
    {
        setObjectName("savingDialog");
        setWindowTitle(QObject::tr("Saving"));
        setWindowModality(Qt::ApplicationModal);
        setMinimumWidth(360);
    }

    // While it is open, nobody can edit what is being saved.
    void reject() override {}

protected:
    void closeEvent(QCloseEvent *event) override { event->ignore(); }
};

void acquireWithDialog(QSemaphore &semaphore)
{
    if (semaphore.tryAcquire(1, briefWait))
        return;
    SavingDialog dialog;
    QEventLoop waiting;
    QTimer polling;
    polling.callOnTimeout(&dialog, [&] {
        if (semaphore.available() > 0)
            waiting.quit();
    });
    polling.start(std::chrono::milliseconds(30));
    dialog.show();
    waiting.exec();
    semaphore.acquire();
}

} // namespace

void saveWithProgress(const std::function<void(const InWindow &)> &save)
{
    // The two threads take turns. The window's turn comes with a call to make, or with none at the end.
    QSemaphore windowsTurn;
    QSemaphore saversTurn;
    std::function<void()> pending;
    const std::unique_ptr<QThread> saver(QThread::create([&] {
        save([&](const std::function<void()> &call) {
            pending = call;
            windowsTurn.release();
            saversTurn.acquire();
        });
        windowsTurn.release();
    }));
    saver->setStackSize(mainStackBytes);
    saver->start();
    for (acquireWithDialog(windowsTurn); pending; acquireWithDialog(windowsTurn)) {
        std::exchange(pending, {})();
        saversTurn.release();
    }
    saver->wait();
}

} // namespace glint
