#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"

#include <QScreen>
#include <QWindow>
#include <rhi/qrhi.h>

#if QT_CONFIG(vulkan) && defined(Q_OS_LINUX)

#include <QVulkanInstance>
#include <private/qvulkanfunctions_p.h>

namespace glint::test {
namespace {

VkResult refuseToSubmit(VkQueue, uint32_t, const VkSubmitInfo *, VkFence)
{
    return VK_ERROR_DEVICE_LOST;
}

VkResult refuseToWait(VkDevice, uint32_t, const VkFence *, VkBool32, uint64_t)
{
    return VK_ERROR_DEVICE_LOST;
}

/// From now on the device answers as it would after a driver's reset. No driver can be asked for one, so this
/// swaps two entries of the table through which Qt calls it.
void lose(QRhi &rhi)
{
    const auto &native = *static_cast<const QRhiVulkanNativeHandles *>(rhi.nativeHandles());
    native.inst->deviceFunctions(native.dev)->vkDeviceWaitIdle(native.dev);
    // NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast)
    auto &table = **reinterpret_cast<QVulkanDeviceFunctionsPrivate **>(native.inst->deviceFunctions(native.dev));
    const auto swap = [&](const char *name, auto *replacement) {
        std::ranges::replace(table.m_funcs, native.inst->functions()->vkGetDeviceProcAddr(native.dev, name),
                             reinterpret_cast<PFN_vkVoidFunction>(replacement));
    };
    // NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)
    swap("vkQueueSubmit", refuseToSubmit);
    swap("vkWaitForFences", refuseToWait);
}

/// QRhiWidget shows its device to its subclasses only.
struct DeviceOf : QRhiWidget
{
    static QRhi &widget(const QRhiWidget &widget) { return *(widget.*&DeviceOf::rhi)(); }
};

class LostDeviceTest : public QObject
{
    Q_OBJECT

private slots:
    void theWindowDrawsAgain()
    {
        const EditorFixture editor(Backend::Vulkan);
        Viewport &viewport = editor.window().viewport();
        const auto middleOnScreen = [&] {
            const QImage shown = viewport.screen()->grabWindow(editor.window().winId()).toImage();
            return shown.pixelColor(viewport.mapTo(&editor.window(), viewport.rect().center()));
        };
        QTRY_VERIFY_WITH_TIMEOUT(middleOnScreen().red() > middleOnScreen().green() + 20, 60'000);

        bool isReleased = false;
        DeviceOf::widget(viewport).addCleanupCallback([&](QRhi *) { isReleased = true; });
        lose(DeviceOf::widget(viewport));
        editor.document().set({Setting::Group::Property, editor.document().selection().material, "_Color"},
                              Color(0, 1, 0, 1));
        QTRY_VERIFY_WITH_TIMEOUT(isReleased, 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(middleOnScreen().green() > middleOnScreen().red() + 20, 60'000);
        QVERIFY(!viewport.trouble());
        QVERIFY(editor.document().isModified());
    }

    void picturesAreDrawnAgain()
    {
        const EditorFixture editor(Backend::Vulkan);
        Offscreen &offscreen = editor.offscreen();
        const Result<QImage> before = offscreen.render(editor.scene(), {48, 48});
        VERIFY_OK(before);
        lose(offscreen.device().rhi());
        const Result<QImage> after = offscreen.render(editor.scene(), {48, 48});
        VERIFY_OK(after);
        QCOMPARE(*after, *before);
    }
};

GLINT_TEST(LostDeviceTest)

} // namespace
} // namespace glint::test

#include "lost_device_test.moc"

#endif
