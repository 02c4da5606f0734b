#include "ui/code/code_view.h"

#include "core/authoring/lexemes.h"
#include "ui/code/highlighter.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace glint {
namespace {

QColor faded(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QStringList messagesOn(const QTextBlock &line, const QList<std::pair<QTextCursor, QString>> &marks)
{
    QStringList texts;
    for (const auto &[word, text] : marks) {
        if (word.block() == line)
            texts.append(text);
    }
    return texts;
}

} // namespace

CodeView::CodeView() : m_gutter(new QWidget(this))
{
    setFont(codeFont());
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * QFontMetricsF(font()).horizontalAdvance(' '));
    setMinimumHeight(2 * fontMetrics().height());
    new Highlighter(document());

    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::arrangeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeView::refreshMarks);
    connect(this, &QPlainTextEdit::textChanged, this, &CodeView::refreshMarks);
}

void CodeView::replaceText(const QString &text)
{
    const QString old = toPlainText();
    const qsizetype head = std::ranges::mismatch(old, text).in1 - old.begin();
    const qsizetype tail =
        std::mismatch(old.rbegin(), old.rend() - head, text.rbegin(), text.rend() - head).first - old.rbegin();
    if (old != text)
        stretch(head, old.size() - tail).insertText(text.sliced(head, text.size() - head - tail));
}

void CodeView::markMistakes(const Problems &mistakes)
{
    m_mistakes.clear();
    for (const Problem &mistake : mistakes)
        m_mistakes.append({wordAt(mistake.place), mistake.cause});
    refreshMarks();
}

void CodeView::markHints(const QList<authoring::Hint> &hints)
{
    m_hints.clear();
    for (const authoring::Hint &hint : hints)
        m_hints.append({wordAt(hint.place), hint.text});
    refreshMarks();
}

int CodeView::markMatches(const QString &text)
{
    m_sought = text;
    refreshMarks();
    return int(matches().size());
}

void CodeView::goTo(int offset)
{
    setTextCursor(stretch(offset, offset));
    setFocus();
}

void CodeView::goToMistake(qsizetype index)
{
    if (index < m_mistakes.size())
        goTo(m_mistakes[index].first.selectionStart());
}

void CodeView::goToNextMistake()
{
    const auto next = std::ranges::find_if(
        m_mistakes, [&](const auto &mark) { return mark.first.selectionStart() > textCursor().position(); });
    goToMistake(next == m_mistakes.end() ? 0 : next - m_mistakes.begin());
}

void CodeView::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    arrangeGutter();
}

bool CodeView::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto &help = static_cast<const QHelpEvent &>(*event);
    const QStringList messages = messagesOn(cursorForPosition(help.pos()).block(), m_mistakes + m_hints);
    QToolTip::showText(help.globalPos(), messages.isEmpty() ? QString() : plainToolTip(messages.join('\n')), this);
    return true;
}

bool CodeView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::arrangeGutter()
{
    const int digits = std::max(2, int(QString::number(blockCount()).size()));
    const int width = (digits + 2) * fontMetrics().horizontalAdvance('0');
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeView::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), palette().base());
    const int right = m_gutter->width() - fontMetrics().horizontalAdvance('0');
    for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
        const QRectF place = blockBoundingGeometry(line).translated(contentOffset());
        if (place.top() > m_gutter->height())
            break;
        const bool isWrong = !messagesOn(line, m_mistakes).isEmpty();
        const QColor plain = line == textCursor().block() ? colors::text : colors::faintText;
        painter.setPen(isWrong ? colors::error : messagesOn(line, m_hints).isEmpty() ? plain : colors::warning);
        painter.drawText(QRectF(0, place.top(), right, place.height()), Qt::AlignRight,
                         QString::number(line.blockNumber() + 1));
    }
}

void CodeView::refreshMarks()
{
    QList<QTextEdit::ExtraSelection> marks;
    const auto tint = [&](const QTextCursor &cursor, const QColor &color) -> QTextCharFormat & {
        QTextCharFormat &format = marks.emplaceBack(QTextEdit::ExtraSelection{cursor, {}}).format;
        format.setBackground(color);
        return format;
    };
    const auto tintLine = [&](int offset, const QColor &color) {
        tint(stretch(offset, offset), color).setProperty(QTextFormat::FullWidthSelection, true);
    };
    tintLine(textCursor().position(), faded(colors::text, 10));
    for (const QTextCursor &match : matches())
        tint(match, faded(colors::warning, 70));
    for (const QTextCursor &bracket : brackets())
        tint(bracket, faded(colors::text, 60));
    for (const auto &[word, text] : std::as_const(m_hints)) {
        tintLine(word.position(), faded(colors::warning, 16));
        QTextCharFormat &format = tint(word, faded(colors::warning, 24));
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setUnderlineColor(colors::warning);
    }
    for (const auto &[word, text] : std::as_const(m_mistakes)) {
        tintLine(word.position(), faded(colors::error, 28));
        QTextCharFormat &format = tint(word, faded(colors::error, 40));
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colors::error);
    }
    setExtraSelections(marks);
    m_gutter->update();
}

/// Where no word stands, the whole line.
QTextCursor CodeView::wordAt(const Place &place) const
{
    const QTextBlock line = document()->findBlockByNumber(std::clamp(place.line, 1, blockCount()) - 1);
    const authoring::Lexemes words = authoring::codeOf(line.text());
    const qsizetype at = authoring::lexemeAt(words, place.column - 1);
    return at < 0 ? stretch(line.position(), line.position() + line.length() - 1)
                  : stretch(line.position() + words[at].from, line.position() + words[at].to());
}

QList<QTextCursor> CodeView::matches() const
{
    QList<QTextCursor> found;
    for (QTextCursor match = document()->find(m_sought); !match.isNull();
         match = document()->find(m_sought, match))
        found.append(match);
    return found;
}

QList<QTextCursor> CodeView::brackets() const
{
    const int offset = textCursor().position();
    const QString shapes = "()[]{}";
    for (const int beside : {offset - 1, offset}) {
        if (!shapes.contains(document()->characterAt(beside)))
            continue;
        const authoring::Lexemes code = authoring::codeOf(toPlainText());
        const qsizetype own = std::ranges::find(code, beside, &authoring::Lexeme::from) - code.begin();
        if (const qsizetype other = own < code.size() ? authoring::partnerOf(code, own) : -1; other >= 0)
            return {stretch(beside, beside + 1), stretch(code[other].from, code[other].to())};
    }
    return {};
}

QTextCursor CodeView::stretch(qsizetype from, qsizetype to) const
{
    QTextCursor cursor(document());
    cursor.setPosition(int(from));
    cursor.setPosition(int(to), QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace glint
