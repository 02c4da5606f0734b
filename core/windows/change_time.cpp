#include "core/windows/change_time.h"

#ifdef _WIN32

#include <windows.h>

namespace glint {

std::int64_t windowsChangeTime(const wchar_t *file)
{
    // Asking for attributes alone, it is in no other program's way, nor they in its.
    const HANDLE handle =
        CreateFileW(file, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return 0;
    FILE_BASIC_INFO times{};
    const bool isRead = GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    CloseHandle(handle);
    return isRead ? times.ChangeTime.QuadPart : 0;
}

} // namespace glint

#endif
