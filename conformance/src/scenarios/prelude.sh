# Saved work records permissions, and so its ids would depend on this.
umask 022

# For scenarios

# commit FILE [SUBJECT]: adds a line to the file, and commits it.
commit() {
    mkdir -p "$(dirname "$1")"
    echo "${2:-$1}" >>"$1"
    git add "$1"
    git commit --quiet --message "${2:-Change $1}"
}

# publish BRANCH...: pushes main and the branches to origin, which it makes if need be.
publish() {
    if [ ! -d "$HOME/origin.git" ]; then
        git init --quiet --bare "$HOME/origin.git"
        git remote add origin "$HOME/origin.git"
    fi
    git push --quiet --set-upstream origin main "$@" >/dev/null
}

# For the runner

set_up() {
    git config --global user.name Ada
    git config --global user.email ada@example.com
    git config --global init.defaultBranch main
    git init --quiet repo
    (cd repo && commit README.md Start)
}

drive_javascript() {
    "$PLANWARD_NODE" "$WORKSPACE/bindings-typescript/test/drive.js" "$1"
}

drive_python() {
    PYTHONPATH="$WORKSPACE/bindings-python/python" "$PLANWARD_PYTHON" "$WORKSPACE/bindings-python/tests/drive.py" "$1"
}

summary() {
    if [ -d origin.git ]; then
        git -C origin.git for-each-ref --format='origin %(refname)'
    fi
    cd repo
    git for-each-ref --format='%(refname): %(if)%(*subject)%(then)%(*subject)%(else)%(subject)%(end)'
    git status --short --branch
}

exact() {
    for repository in */.git origin.git; do
        [ -d "$repository" ] || continue
        git --git-dir "$repository" for-each-ref
        [ -d "$repository/planward" ] || continue
        find "$repository/planward" -type f -name '*.json*' | sort | while read -r file; do
            echo "$file"
            cat "$file"
        done
    done
}
