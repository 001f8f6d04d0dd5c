#!/bin/sh
# Puts Wordweft in this user's menu of applications, and has it open .weft files.
#
#     add-to-menu.sh             for the bundle that holds this script, or else the checkout
#     add-to-menu.sh PROGRAM     for another `wordweft` command
#     add-to-menu.sh --remove
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/wordweft.desktop
icon=$data/icons/hicolor/scalable/apps/wordweft.svg
type=$data/mime/packages/wordweft.xml

if [ -d "$here/../_internal" ]; then
    program=$here/../wordweft resources=$here/../_internal
else
    program=$here/../../.venv/bin/wordweft resources=$here/../../resources
fi

mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
if [ "${1-}" = --remove ]; then
    rm -f "$entry" "$icon" "$type"
    result="Wordweft is no longer in your menu."
else
    program=${1-$program}
    if ! [ -f "$program" ] || ! [ -x "$program" ]; then
        echo "$program is not a program; install Wordweft first, or name its command." >&2
        exit 2
    fi
    # The Desktop Entry Specification escapes a quoted path twice, and doubles its percent signs.
    quoted=$(realpath -s "$program" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/wordweft.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    cp "$resources/wordweft_resources/icons/wordweft.svg" "$icon"
    cp "$here/wordweft.xml" "$type"
    result="Wordweft is in your menu, and opens .weft files."
fi
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
echo "$result"
