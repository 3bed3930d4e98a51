#!/bin/sh
# Give this user Muster's menu entry, its icon and the .muster file type. The bundle stays where it is.
# Usage, in a bundle: desktop/install.sh [--remove]
set -eu

here=$(cd "$(dirname "$0")" && pwd)
program=$(dirname "$here")/muster
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/muster.desktop
icon=$data/icons/hicolor/scalable/apps/muster.svg
type=$data/mime/packages/muster.xml

refuse() {
  printf '%s\n' "$1" >&2
  exit 2
}

case $* in
"")
  [ -x "$program" ] || refuse "There is no $program. Run the copy of this script that is in a bundle."
  case $program in
  *[\"\`\$\\%=]*) refuse 'A menu entry cannot name a folder with any of " ` $ \ % = in its path. Move the bundle.' ;;
  esac
  mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$type")"
  cp "$here/muster.svg" "$icon"
  cp "$here/muster.xml" "$type"
  {
    grep -v '^Exec=' "$here/muster.desktop"
    printf 'Exec="%s" %%f\n' "$program"
  } >"$entry"
  news="Muster is in your menu, and opens .muster files. If you move its folder, run this again."
  ;;
--remove)
  rm -f "$entry" "$icon" "$type"
  news="Muster's menu entry, icon and file type are removed. Your campaigns are untouched."
  ;;
*) refuse "Usage: install.sh [--remove]" ;;
esac

refresh() {
  if command -v "$1" >/dev/null && [ -d "$2" ]; then "$1" "$2"; fi
}
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
echo "$news"
