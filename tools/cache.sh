# shellcheck shell=bash
# The per-user cache of toolchains and cross-built libraries, which all clones share.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/skylume
mkdir -p "$cache"

# once NAME FUNCTION FILE...: fills $cache/NAME by calling FUNCTION with that directory and a temporary one,
# unless it was already built from files with the same contents.
once() {
    local name=$1 make=$2 recipe
    shift 2
    recipe=$(cat "$@" | sha256sum)
    exec 9>"$cache/$name.lock"
    flock 9
    if [[ $(cat "$cache/$name/recipe" 2>/dev/null) != "$recipe" ]]; then
        rm -rf "${cache:?}/$name" "$cache/$name.work"
        mkdir -p "$cache/$name" "$cache/$name.work"
        "$make" "$cache/$name" "$cache/$name.work" >&2
        rm -rf "$cache/$name.work"
        echo "$recipe" >"$cache/$name/recipe"
    fi
    exec 9>&-
}
