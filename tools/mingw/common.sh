# shellcheck shell=bash
# Shared by the scripts that set up the Windows cross-build.
mingw=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$mingw/../cache.sh"

# private_apt DIR TYPE SUITE ARGS...: runs apt-get in DIR against one suite of this machine's
# Debian mirror, with lists of its own, so that the system's package state is left alone.
private_apt() {
    local dir=$1 type=$2 suite=$3 mirror
    shift 3
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' |
        awk -v release="$(debian_release)" '$2 == release && $1 ~ /debian\/?$/ { print $1; exit }')
    [[ $mirror ]] || { echo "no Debian mirror found among apt's sources" >&2; return 1; }
    mkdir -p "$dir"/apt/{lists/partial,archives/partial,none}
    touch "$dir/apt/status"
    echo "$type $mirror $suite main" >"$dir/apt/sources.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$dir/apt/sources.list" -o Dir::Etc::SourceParts="$dir/apt/none"
        -o Dir::State::Lists="$dir/apt/lists" -o Dir::State::Status="$dir/apt/status" -o Dir::Cache="$dir/apt"
        -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)")
    (cd "$dir" && "${apt[@]}" update && "${apt[@]}" "$@" >/dev/null)
}

debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }
