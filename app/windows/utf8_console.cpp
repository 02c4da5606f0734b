#include "app/windows/utf8_console.h"

#ifdef _WIN32

#include <windows.h>

#include <cstdio>

namespace glint {

Utf8Console::Utf8Console() : m_formerCodePage(GetConsoleOutputCP())
{
    SetConsoleOutputCP(CP_UTF8);
}

Utf8Console::~Utf8Console()
{
    std::fflush(nullptr);
    if (m_formerCodePage != 0)
        SetConsoleOutputCP(m_formerCodePage);
}

} // namespace glint

#endif
