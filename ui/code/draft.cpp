#include "ui/code/draft.h"

#include "core/authoring/effect_edits.h"
#include "core/shading/effects.h"
#include "render/bake_ahead.h"
#include "ui/document/document.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QScopedValueRollback>

namespace glint {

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
}

Draft::~Draft()
{
    m_check.waitForFinished();
}

const Material *Draft::material() const
{
    return m_document.scene().material(m_material);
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
        store(text, parseEffect(m_effectName, text));
    if (std::exchange(m_hasGesture, false))
        m_document.endGesture();
    // Only now, or the banner would flash with every half-typed word.
    if (m_mistake && std::exchange(m_reported, m_mistake) != m_mistake)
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
    const QString stored = selected ? selected->look.writtenText() : QString();
    const QString name = selected ? selected->look.effect.name : QString();
    const bool isSameMaterial =
        std::exchange(m_material, m_document.selection().material) == m_document.selection().material;
    const bool isSameName = std::exchange(m_effectName, name) == name;
    const bool isSameText = std::exchange(m_stored, stored) == stored;
    if (m_isStoring || (isSameMaterial && isSameName && isSameText))
        return;

    m_text = QString(stored).replace("\r\n", "\n").replace('\r', '\n');
    emit replaced(!isSameText && !(isSameMaterial && isSameName));
    const Result<Effect> result = selected && selected->look.effectDraft ? parseEffect(name, stored) : Effect();
    setMistake(result ? std::nullopt : std::optional(result.error()));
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
                          backend = m_backend] {
        return parseEffect(look.effect.name, text).and_then([&](const Effect &effect) {
            Look tried = look;
            tried.effect = effect;
            return bakeAhead(tried, scene, assets, backend).transform([&] { return effect; });
        });
    };
    m_check = QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, compile);
    m_check.then(this, [this, text](const Result<Effect> &result) {
        m_isChecking = false;
        if (text != textToStore())
            checkInBackground();
        else if (material() && text != m_stored)
            store(text, result);
    });
}

void Draft::store(const QString &text, const Result<Effect> &result)
{
    {
        const QScopedValueRollback storing(m_isStoring, true);
        m_hasGesture = true;
        m_document.beginGesture();
        m_document.edit(tr("Edit Effect"),
                        [&](Scene &scene) { authoring::writeText(scene, m_material, text, result); });
    }
    std::optional<Problem> mistake = result ? std::nullopt : std::optional(result.error());
    if (mistake)
        mistake->place.file = m_effectName; // a built-in effect has just become a copy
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
    if (m_text == QString(m_stored).replace("\r\n", "\n").replace('\r', '\n'))
        return m_stored;
    return m_stored.contains("\r\n") ? QString(m_text).replace('\n', "\r\n") : m_text;
}

} // namespace glint
