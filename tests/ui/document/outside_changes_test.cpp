#include "core/authoring/effect_edits.h"
#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/editing/links.h"
#include "core/shading/effects.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/recovery/recovery_file.h"

#include <QRandomGenerator>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

/// A number that both the user and a colleague change: its key in the scene, and how its file spells it.
struct SharedNumber
{
    QString key;
    QString file;
    QString lead;
};

const QList<SharedNumber> sharedNumbers{{"Shared._SpecPower", "shared.gmaterial", "\"_SpecPower\": "},
                                        {"Shared._Cutoff", "shared.gmaterial", "\"_Cutoff\": "},
                                        {"lamp.radius", "lamp.gentity", "\"radius\": "},
                                        {"lamp.intensity", "lamp.gentity", "\"intensity\": "},
                                        {"Toon._Gloss", "toon.shader", "(\"Gloss\", Float) = "},
                                        {"Toon._Other", "toon.shader", "(\"Other\", Float) = "},
                                        {"fog.end", "a.glint", "\"end\": "}};
const QStringList sharedFiles{"a.glint", "shared.gmaterial", "lamp.gentity", "my.geffect", "toon.shader"};

bool isBroken(const QByteArray &bytes)
{
    return bytes.contains("\n\xe9\n") || bytes.contains("\n,,\n");
}

struct Tally
{
    int saves = 0;
    int questions = 0;
    int merges = 0; ///< Saves that changed a file, asked nothing, and kept a colleague's text in it.
    int recoveries = 0;
};

/// A user in the editor and a colleague at the same files, both acting at random. Each piece of text that the
/// colleague writes is unique, and must stay in its file until somebody takes it out on purpose.
class SharedWork
{
public:
    /// Without `notesAnswers`, an agreed replacement looks like a silent one, so the check must fail.
    SharedWork(quint32 seed, Tally &tally, bool notesAnswers)
        : m_random(seed), m_tally(tally), m_notesAnswers(notesAnswers)
    {
        const Folder &folder = m_sample.folder;
        folder.write("shared.gmaterial", R"({"glint": 1, "properties": {"_SpecPower": 1, "_Cutoff": 2}})");
        folder.write("lamp.gentity", R"({"glint": 1, "light": {"radius": 3, "intensity": 4}})");
        folder.write("toon.shader",
                     R"(Shader "T" { Properties { _Gloss ("Gloss", Float) = 5 _Other ("Other", Float) = 6 } })");
        folder.write("a.glint", R"({"glint": 1, "fog": {"end": 7},
            "materials": {"Shared": "shared.gmaterial", "Toon": "toon.shader", "Mine": {"effect": "my.geffect"}},
            "nodes": [{"entity": "lamp.gentity"}, {"mesh": "builtin:cube", "material": "Shared"}]})");
        m_document.reset(m_sample.open("a.glint"));
    }

    void act()
    {
        using Act = void (SharedWork::*)();
        static const QList<Act> acts{
            &SharedWork::tune,        &SharedWork::tune,         &SharedWork::tune,   &SharedWork::type,
            &SharedWork::undo,        &SharedWork::undo,         &SharedWork::redo,   &SharedWork::pin,
            &SharedWork::restore,     &SharedWork::changeNumber, &SharedWork::remark, &SharedWork::changeNumber,
            &SharedWork::breakOrMend, &SharedWork::notice,       &SharedWork::notice, &SharedWork::save,
            &SharedWork::save,        &SharedWork::save,         &SharedWork::crash};
        (this->*oneOf(acts))();
        for (const auto &[text, file] : m_theirs.asKeyValueRange()) {
            if (!m_sample.folder.read(file).contains(text))
                reject({file}, "has lost " + text + " after " + m_story.join(", "));
        }
    }

private:
    template<class Item>
    Item oneOf(const QList<Item> &items)
    {
        return items[m_random.bounded(int(items.size()))];
    }

    QByteArray unique() { return QByteArray::number(++m_count); }

    void tune()
    {
        const SharedNumber number = oneOf(sharedNumbers);
        m_story << "tune " + number.key;
        m_theirs.remove(textOf(m_document.scene(), number.key).toUtf8()); // the user sees it, and wants another
        m_document.set(settingOf(m_document.scene(), number.key), unique().toDouble());
    }

    void type()
    {
        const Material &mine = *m_document.scene().material("Mine");
        const bool isUnfinished = m_random.bounded(4) == 0;
        m_story << (isUnfinished ? "mistype" : "type");
        const QString text =
            mine.look.writtenText().remove("oops\n") + (isUnfinished ? "oops\n" : "// " + unique() + '\n');
        m_document.edit("Type",
                        [&](Scene &scene) { authoring::writeText(scene, mine.id, text, parseEffect("x", text)); });
    }

    void undo()
    {
        m_story << "undo";
        m_document.undoStack().undo();
    }

    void redo()
    {
        m_story << "redo";
        m_document.undoStack().redo();
    }

    void pin()
    {
        m_story << "pin";
        m_document.edit("Pin", [](Scene &scene) { pinSnapshot(scene, "S"); });
    }

    void restore()
    {
        if (m_document.scene().snapshots.isEmpty())
            return;
        m_story << "restore";
        m_theirs.remove(textOf(m_document.scene(), "fog.end").toUtf8()); // the scene's own values are meant to go
        m_document.edit("Restore", [&](Scene &scene) { restoreSnapshot(scene, oneOf(scene.snapshots).name); });
    }

    void changeNumber()
    {
        const SharedNumber number = oneOf(sharedNumbers);
        QString text = QString::fromLatin1(m_sample.folder.read(number.file));
        const auto old = QRegularExpression(QRegularExpression::escape(number.lead) + R"((\d+))").match(text);
        m_story << "they change " + number.key;
        const QByteArray value = unique();
        m_theirs.remove(old.captured(1).toUtf8());
        m_theirs.insert(value, number.file);
        m_sample.folder.write(number.file,
                              text.replace(old.capturedStart(1), old.capturedLength(1), value).toLatin1());
    }

    void remark()
    {
        const QString file = oneOf(sharedFiles);
        m_story << "they remark in " + file;
        const QByteArray text = "theirs " + unique();
        m_theirs.insert(text, file);
        m_sample.folder.write(file, m_sample.folder.read(file) + "\n// " + text + '\n');
    }

    void breakOrMend()
    {
        const QString file = oneOf(sharedFiles.mid(1, 3));
        QByteArray bytes = m_sample.folder.read(file);
        m_story << (isBroken(bytes) ? "they mend " : "they break ") + file;
        m_sample.folder.write(file, isBroken(bytes) ? bytes.replace("\n\xe9\n", "").replace("\n,,\n", "")
                                                    : bytes + oneOf<QByteArray>({"\n\xe9\n", "\n,,\n"}));
    }

    /// What the file watcher does, sooner or later.
    void notice()
    {
        m_story << "notice";
        for (const QString &file : linksOf(m_document.scene()).uniqueKeys()) {
            if (FileHistory::isBehind(m_document.scene(), file))
                m_document.reread(file);
        }
    }

    Answer answer(const Question &question)
    {
        ++m_tally.questions;
        const Answer answer = oneOf<Answer>({Answer::Cancel, Answer::Write, Answer::Write, Answer::KeepBoth});
        m_story << QString("answer %1").arg(int(answer));
        for (const Concern &concern : question.concerns) {
            if (answer == Answer::Write && m_notesAnswers)
                m_theirs.removeIf(
                    [&](const auto &text) { return m_sample.folder.path(text.value()) == concern.file; });
        }
        return answer;
    }

    static QStringList shownBy(const Scene &scene)
    {
        QStringList shown{scene.material("Mine")->look.writtenText()};
        for (const SharedNumber &number : sharedNumbers)
            shown.append(textOf(scene, number.key));
        return shown;
    }

    void save()
    {
        m_story << "save";
        const int questions = m_tally.questions;
        const auto plan = [](const Scene &scene) { return planSave(scene, scene.file, SharedFiles::WriteBack); };
        const auto saved = m_document.save(plan, [this](const Question &question) { return answer(question); });
        if (!saved && questions == m_tally.questions)
            reject({}, "a save failed after " + m_story.join(", "));
        if (!saved)
            return;
        const QStringList shown = shownBy(m_document.scene());
        m_document.markSaved(saved->scene);
        const Result<Scene> reopened = m_sample.tryOpen("a.glint");
        const bool awaitsMending =
            !reopened && isBroken(m_sample.folder.read(QFileInfo(reopened.error().place.file).fileName()));
        if ((!awaitsMending && (!reopened || shownBy(*reopened) != shown)) || shownBy(m_document.scene()) != shown)
            reject({}, "the user's work is not what reopens after " + m_story.join(", "));
        ++m_tally.saves;
        const auto wasChanged = [&](const QString &file) {
            return saved->receipt.changed.contains(m_sample.folder.path(file));
        };
        m_tally.merges += questions == m_tally.questions && std::ranges::any_of(m_theirs, wasChanged);
    }

    void crash()
    {
        RecoveryFile copy;
        require(copy.write(m_document.scene()));
        const Result<Scene> recovered = copy.read(m_sample.assets, m_sample.warnings);
        copy.remove();
        if (!recovered) // it links a file that is broken now, as the scene does
            return;
        m_story << "crash";
        ++m_tally.recoveries;
        m_document.reset(*recovered);
        m_document.markUnsaved();
    }

    Sample m_sample{"tests/linked"};
    Document m_document{m_sample.assets};
    QRandomGenerator m_random;
    Tally &m_tally;
    bool m_notesAnswers;
    QMap<QByteArray, QString> m_theirs; ///< The file of each piece of the colleague's text.
    QStringList m_story;
    int m_count = 10000;
};

Result<void> workTogether(quint32 seed, Tally &tally, bool notesAnswers)
{
    return attempt([&] {
        SharedWork work(seed, tally, notesAnswers);
        for (int step = 0; step < 40; ++step)
            work.act();
    });
}

} // namespace

class OutsideChangesTest : public QObject
{
    Q_OBJECT

private slots:
    void noneIsLostWithoutAQuestion()
    {
        Tally tally;
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("GLINT_SEEDS"), 150); ++seed) {
            const Result<void> done = workTogether(seed, tally, true);
            QVERIFY2(done, done ? "" : qPrintable(QString("seed %1: %2").arg(seed).arg(done.error().text())));
        }
        qInfo("%d saves, %d questions, %d merges, %d recoveries", tally.saves, tally.questions, tally.merges,
              tally.recoveries);
        QVERIFY(std::min({tally.saves, tally.questions, tally.merges, tally.recoveries}) >= 20);
    }

    void aLossWouldBeSeen()
    {
        Tally tally;
        Result<void> done;
        for (quint32 seed = 1; seed <= 20 && done; ++seed)
            done = workTogether(seed, tally, false);
        VERIFY_PROBLEM(done, "has lost");
    }
};

GLINT_TEST(OutsideChangesTest)
#include "outside_changes_test.moc"
