#include "core/unity/project.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QThread>

using namespace glint;
using namespace glint::test;

namespace {

class ProjectIndexTest : public QObject
{
    Q_OBJECT

    const QString m_guid = QString(32, 'a');
    std::optional<Folder> m_folder;

    QString addImage(const QString &name, const QString &guid) const
    {
        m_folder->write(name + ".meta", "guid: " + guid.toLatin1());
        return m_folder->write(name, "");
    }

    /// In place, as some programs save.
    void rewriteMeta(const QString &name, char digit) const
    {
        QFile meta(m_folder->path(name + ".meta"));
        QVERIFY(meta.open(QIODevice::WriteOnly) && meta.write("guid: " + QByteArray(32, digit)) > 0);
    }

    /// What has only just changed is never kept, which would hide a mistake in keeping it.
    QString find(const QString &guid) const
    {
        QThread::msleep(30);
        return unity::Project(m_folder->path("Assets/Looks/a.mat")).find(guid);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("Assets/Looks/a.mat", "");
    }

    void aFolderIsReadOnce()
    {
        addImage("Assets/Art/far.png", m_guid);
        addImage("Assets/Looks/near.png", QString(32, 'b'));
        QVERIFY(find(m_guid).endsWith("far.png"));
        // Only a new reading of the nearer folder could see this, since the folder's own time stays.
        rewriteMeta("Assets/Looks/near.png", 'a');
        QVERIFY(find(m_guid).endsWith("far.png"));
    }

    void aMissReadsTheFoldersAgain()
    {
        const QString image = addImage("Assets/Art/one.png", m_guid);
        QCOMPARE(find(m_guid), image);
        rewriteMeta("Assets/Art/one.png", 'c');
        QTRY_COMPARE(find(QString(32, 'c')), image);
    }

    void theIndexFollowsFilesThatComeAndMove()
    {
        QCOMPARE(find(m_guid), "");
        const QString first = addImage("Assets/Art/Deep/one.png", m_guid);
        QCOMPARE(find(m_guid), first);

        const QString second = addImage("Assets/Other/one.png", QString(32, 'b'));
        QCOMPARE(find(QString(32, 'b')), second);
        QFile::remove(first + ".meta");
        QCOMPARE(find(m_guid), "");
    }

    void aGuidThatHasChangedInPlaceIsNotBelieved()
    {
        const QString image = addImage("Assets/Art/one.png", m_guid);
        QCOMPARE(find(m_guid), image);
        rewriteMeta("Assets/Art/one.png", 'b');
        QCOMPARE(find(m_guid), "");
        QCOMPARE(find(QString(32, 'b')), image);
    }
};

} // namespace

GLINT_TEST(ProjectIndexTest)
#include "project_index_test.moc"
