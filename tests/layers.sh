#!/usr/bin/env bash
# Checks the includes against the table of folders in docs/architecture.md: a folder includes only those below it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2016 # the quoted text is a program for awk
find app ui render core \( -name '*.cpp' -o -name '*.h' \) -print0 | sort -z | xargs -0 awk '
function complain(text) { print text > "/dev/stderr"; failed = 1 }

# The row that a file belongs to, or "". A row that ends in /** stands for a folder with all that is in it.
function rowOf(path) {
    sub(/\/[^\/]*$/, "", path)
    if (path in rank)
        return path
    do {
        if ((path "/**") in rank)
            return path "/**"
    } while (sub(/\/[^\/]*$/, "", path))
    return ""
}

FILENAME ~ /\.md$/ {
    if (/^#/)
        isInTable = $0 == "## Folders"
    if (isInTable && /^\| `/ && split($0, cells, "`"))
        rank[cells[2]] = ++rows
    next
}
FNR == 1 {
    own = rowOf(FILENAME)
    isUsed[own] = 1
    if (own == "")
        complain(FILENAME ": its folder is not in the table of docs/architecture.md")
}
own != "" && /^ *# *include *["<](app|ui|render|core|tests|\.\.)\// {
    split($0, parts, /["<>]/)
    other = rowOf(parts[2])
    if (other == "" || rank[other] < rank[own])
        complain(FILENAME ":" FNR ": " parts[2] " is not below " own " in the table of docs/architecture.md")
}
END {
    for (row in rank) {
        if (!(row in isUsed))
            complain("docs/architecture.md: " row " has no sources")
    }
    exit failed
}' docs/architecture.md
