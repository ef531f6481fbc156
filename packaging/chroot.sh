# shellcheck shell=sh
# Sourced by the checks that need a Debian of their own. Each takes a folder, in which it keeps what it has made.

checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?name a folder to work in}"
folder=$(cd "$1" && pwd)
mkdir -p "$folder/stage"
shift

# once NAME COMMAND...: unless an earlier run has got through it.
once() {
    stamp=$folder/$1.done
    shift
    [ -e "$stamp" ] || "$@"
    touch "$stamp"
}

# new_debian ROOT SUITE
new_debian() {
    debootstrap --variant=minbase "$2" "$folder/$1" >"$folder/debootstrap.log"
}

# inside ROOT COMMAND: in $folder/stage, which is /stage there. The mounts and the processes end with the command.
inside() {
    root=$folder/$1
    shift
    echo "== $*"
    # It reaches the package registries just as this machine does.
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    cp "${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/host-ca.crt"
    mkdir -p "$root/stage"
    # shellcheck disable=SC2016,SC2086
    unshare --mount --pid ${offline:+--net} --kill-child --mount-proc="$root/proc" sh -ec '
        [ -z "$2" ] || ip link set lo up
        mount --rbind /dev "$0/dev"
        mount -t sysfs -o ro sys "$0/sys"
        mount --bind "$0/../stage" "$0/stage"
        mount -t tmpfs tmp "$0/tmp"
        exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin CI=true PIP_CERT=/etc/host-ca.crt \
            DEBIAN_FRONTEND=noninteractive sh -ec "cd /stage; $1"' "$root" "$*" "${offline:-}"
}

# install_in ROOT PACKAGE...
install_in() {
    root=$1
    shift
    inside "$root" "apt-get -qq update; apt-get -qq install -y --no-install-recommends -o DPkg::Options::=--force-unsafe-io $* >/dev/null"
}

# Brings $folder/stage/gazectl to the checkout's commit. What git ignores there, such as .venv, stays.
take_commit() {
    git init -q "$folder/stage/gazectl"
    git -C "$folder/stage/gazectl" fetch -q "$checkout" HEAD
    git -C "$folder/stage/gazectl" checkout -q --force FETCH_HEAD
    git -C "$folder/stage/gazectl" clean -qdf
    echo "== commit $(git -C "$folder/stage/gazectl" rev-parse --short HEAD)"
}

# do_stages ALL [CHOSEN...]: calls the function of each stage's name.
do_stages() {
    all=$1
    shift
    chosen=${*:-$all}
    for stage in $chosen; do
        case " $all " in
        *" $stage "*) $stage ;;
        *) echo "There is no stage $stage: choose from $all." >&2 && exit 2 ;;
        esac
    done
    echo "Passed: $chosen."
}
