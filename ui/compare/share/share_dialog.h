#pragma once

#include "render/sheet.h"
#include "ui/compare/studio/studio.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace glint {

/// Saves or copies the view or a contact sheet, at a size of the user's choice. It deletes itself.
class ShareDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ShareDialog(Studio &studio);

private:
    QSpinBox *addNumber(const QString &name, const QString &label, int most);
    bool isSheet() const;
    SheetOptions sheetOptions() const;
    void startOver();
    void display();
    Result<QImage> sheet(const SheetOptions &options) const;
    Result<QImage> preview(QSize fullSize) const;
    Result<QImage> picture() const;
    void finish(const Result<void> &result);
    void copy();
    void save();

    Studio &m_studio;
    QFormLayout *m_form;
    QComboBox *m_kind;
    QSpinBox *m_width = nullptr;
    QSpinBox *m_height = nullptr;
    QSpinBox *m_columns = nullptr;
    QCheckBox *m_labels;
    QLabel *m_preview;
    QLabel *m_summary;
    QList<QPushButton *> m_deliveries;
};

} // namespace glint
