#include "render/backend.h"
#include "tests/pictures/shots.h"

#include <QApplication>

int main(int argc, char **argv)
{
    qunsetenv("GLINT_HOME");
    glint::prepareGraphics();
    const QApplication application(argc, argv);
    glint::test::takePictures(QApplication::arguments().mid(1));
}
