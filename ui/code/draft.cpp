#include "ui/code/draft.h"

#include "core/authoring/effect_edits.h"
#include "core/shading/effects.h"
#include "core/unity/code_edits.h"
#include "core/unity/code_files.h"
#include "core/unity/source_text.h"
#include "render/bake_ahead.h"
#include "ui/document/document.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QScopedValueRollback>

namespace glint {
namespace {

QString textOf(const Look &look)
{
    return showsCode(look) ? look.unity->writtenCode()->text() : look.writtenText();
}

std::optional<Problem> mistakeIn(const Look &look)
{
    if (showsCode(look))
        return unity::mistakeIn(*look.unity);
    const Result<void> checked = authoring::checkDraft(look);
    return checked ? std::nullopt : std::optional(checked.error());
}

} // namespace

Draft::Draft(Document &document, Backend backend, QObject *parent)
    : QObject(parent), m_document(document), m_backend(backend)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(typingPause);
    m_pause.callOnTimeout(this, &Draft::checkInBackground);
    m_rest.setParent(this);
    m_rest.setObjectName("typingRest");
    m_rest.setSingleShot(true);
    m_rest.setInterval(std::chrono::seconds(1));
    m_rest.callOnTimeout(this, &Draft::settle);

    connect(&document, &Document::sceneReplaced, this, [this] { m_material = Id::None; });
    connect(&document, &Document::sceneChanged, this, &Draft::follow);
    connect(&document, &Document::selectionChanged, this, &Draft::follow);
    connect(&document, &Document::aboutToSave, this, &Draft::settle);
}

Draft::~Draft()
{
    m_check.waitForFinished();
}

const Material *Draft::material() const
{
    return m_document.scene().material(m_material);
}

bool Draft::isUnityCode() const
{
    return material() && showsCode(material()->look);
}

Draft::Checked Draft::check(const Look &look, const QString &text)
{
    if (showsCode(look))
        return unity::editedCode(*look.unity->writtenCode(), text);
    return parseEffect(look.effect.name, text);
}

void Draft::type(const QString &text)
{
    if (!material() || std::exchange(m_text, text) == text)
        return;
    m_pause.start();
    m_rest.start();
    qApp->installEventFilter(this);
}

void Draft::settle()
{
    qApp->removeEventFilter(this);
    m_rest.stop();
    if (const QString text = textToStore(); material() && text != m_stored)
        store(text, check(material()->look, text));
    if (std::exchange(m_hasGesture, false))
        m_document.endGesture();
    // Only now, or the banner would flash with every half-typed word.
    // What stands in the way of a Unity shader as it was opened is told in the viewport.
    if (m_mistake && (!isUnityCode() || material()->look.unity->draft)
        && std::exchange(m_reported, m_mistake) != m_mistake)
        m_document.report(*m_mistake);
}

bool Draft::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    const bool isOtherWork = type == QEvent::MouseButtonPress || type == QEvent::Shortcut || type == QEvent::Drop
                             || (type == QEvent::Close && qobject_cast<QMainWindow *>(watched));
    if (isOtherWork)
        settle();
    return false;
}

void Draft::follow()
{
    const Material *selected = m_document.scene().material(m_document.selection().material);
    const QString stored = selected ? textOf(selected->look) : QString();
    const QString name = !selected                   ? QString()
                         : showsCode(selected->look) ? selected->look.unity->code->file
                                                     : selected->look.effect.name;
    const bool isSameMaterial =
        std::exchange(m_material, m_document.selection().material) == m_document.selection().material;
    const bool isSameName = std::exchange(m_name, name) == name;
    const bool isSameText = std::exchange(m_stored, stored) == stored;
    if (m_isStoring)
        return;
    if (isSameMaterial && isSameName && isSameText) {
        if (isUnityCode() && mistakeIn(selected->look) != m_mistake) // by a keyword, or an include
            setMistake(mistakeIn(selected->look));
        return;
    }

    m_text = unity::withPlainLineEnds(stored);
    emit replaced(!isSameText && !(isSameMaterial && isSameName));
    setMistake(selected ? mistakeIn(selected->look) : std::nullopt);
    if (m_mistake)
        m_rest.start();
}

// One check runs at a time. If the text has moved on when it ends, its result is dropped for the newest text's.
void Draft::checkInBackground()
{
    const QString text = textToStore();
    if (m_isChecking || !material() || text == m_stored)
        return;
    m_isChecking = true;
    const auto compile = [text, look = material()->look, scene = m_document.scene(), &assets = m_document.assets(),
                          backend = m_backend]() -> Checked {
        Checked checked = check(look, text);
        Look tried = look;
        if (const auto *code = std::get_if<SharedUnityCode>(&checked)) {
            unity::typeCode(tried, *code);
            std::ignore = bakeAhead(tried, scene, assets, backend); // the viewport tells of a failure
            return checked;
        }
        return std::get<Result<Effect>>(checked).and_then([&](const Effect &effect) {
            tried.effect = effect;
            return bakeAhead(tried, scene, assets, backend).transform([&] { return effect; });
        });
    };
    m_check = QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, compile);
    m_check.then(this, [this, text, name = m_name](const Checked &result) {
        m_isChecking = false;
        if (text != textToStore() || isUnityCode() != std::holds_alternative<SharedUnityCode>(result)
            || (isUnityCode() && name != m_name))
            checkInBackground();
        else if (material() && text != m_stored)
            store(text, result);
    });
}

void Draft::store(const QString &text, const Checked &result)
{
    const auto *effect = std::get_if<Result<Effect>>(&result);
    {
        const QScopedValueRollback storing(m_isStoring, true);
        m_hasGesture = true;
        m_document.beginGesture();
        m_document.edit(effect ? tr("Edit Effect") : tr("Edit Shader"), [&](Scene &scene) {
            if (effect)
                authoring::writeText(scene, m_material, text, *effect);
            else
                unity::typeCode(scene, m_material, std::get<SharedUnityCode>(result));
        });
    }
    if (!effect) {
        // The shader of a material that the user opened is theirs too, wherever the project keeps it.
        if (material()->file == m_document.scene().file)
            m_document.trust(m_name);
        setMistake(mistakeIn(material()->look));
        return;
    }
    std::optional<Problem> mistake = *effect ? std::nullopt : std::optional(effect->error());
    if (mistake)
        mistake->place.file = m_name; // a built-in effect has just become a copy
    setMistake(mistake);
}

void Draft::setMistake(const std::optional<Problem> &mistake)
{
    if (m_reported && m_reported != mistake)
        m_document.withdraw(std::exchange(m_reported, std::nullopt)->place.file);
    m_mistake = mistake;
    emit checked();
}

QString Draft::textToStore() const
{
    if (m_text == unity::withPlainLineEnds(m_stored))
        return m_stored;
    return m_stored.contains("\r\n") ? QString(m_text).replace('\n', "\r\n") : m_text;
}

} // namespace glint
