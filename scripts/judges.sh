# shellcheck shell=bash
# The sections of scripts/conformance that hand exports to the judges' own tools.

# Installs the tools, and writes the solutions that the packages hold.
prepare_judges() {
    kattis=$(python_tools kattis)
    dmoj=$(python_tools dmoj)
    p2d=$(python_tools p2d)
    oj=$(oj_tools)
    # p2d's copy follows DOMjudge's conventions, and so exits with 42 for a legal input.
    testlib=${TESTLIB:-$(find "$p2d/.." -name testlib.h)}
    printf 'problem_storage_globs: ["%s/dmoj/*"]\nruntime: {g++: %s, g++17: %s}\n' "$PWD" "$(command -v g++)"{,} > judge.yml
    cp "$SOLUTIONS/shark.c" shark.cpp
    sed 's/c < cols; c++/c < cols \&\& c < rows; c++/' shark.cpp > mixup.cpp
    sed 's/{0, 1, 2, 3}/{3, 2, 1, 0}/' "$EXAMPLES/labyrinth/reference.cpp" > other.cpp
    sed 's/{0, 1, 2, 3}/{1, 2, 3}/' "$EXAMPLES/labyrinth/reference.cpp" > lame.cpp
}

# Prints a group of a plan: group NAME POINTS [KEY...]
group() {
    printf '[[groups]]\nname = "%s"\npoints = %s\n' "$1" "$2"
    printf '%s\n' "${@:3}"
}

# Builds the suite that the checks below then use: contest PROBLEM NAME RIGHT WRONG GROUPS POINTS [FLAG...]
# POINTS are those that `judge` must give the wrong solution.
contest() {
    problem=$1 name=$2 right=$3 wrong=$4 groups=$5 points=$6 flags=("${@:7}")
    if [[ -n $groups ]]; then
        printf 'format = 1\nmax_tests = 8\n%s\n' "$groups" > plan.toml
    else
        gridsmith init "$problem" -o - "${flags[@]}" > plan.toml
    fi
    printf '[[solutions]]\nfile = "%s"\nverdict = "%s"\n' "$right" AC "$wrong" WA >> plan.toml
    expect 0 gridsmith build "$problem" -o "data/$name" --plan plan.toml --effort 0 "${flags[@]}"
    expect 1 gridsmith judge "$problem" "data/$name" "$wrong" "${flags[@]}"
    [[ -z $groups ]] || says "^POINTS +$points of"
}

# export_as FORMAT [ENDING]
export_as() {
    expect 0 gridsmith export "$problem" "data/$name" --format "$1" -o "$1/$name${2:-}" --testlib "$testlib" "${flags[@]}"
}

# The statement's check needs 700 MB of TeX.
verify() {
    expect 0 "$kattis/verifyproblem" "$1" -p config data validators submissions
    says ' 0 errors'
}

in_verifyproblem() {
    export_as kattis
    verify "kattis/$name"
    [[ -z $groups ]] || says "partially_accepted/.* OK: AC \\($points\\)"
}

in_verifyproblem_as_domjudge() {
    export_as domjudge
    verify "domjudge/$name"
}

# BAPCtools has no scoring.
in_bapctools() {
    export_as kattis-2025
    expect 0 env -C "kattis-2025/$name" "$kattis/bt" validate --no-bar
    expect 0 env -C "kattis-2025/$name" "$kattis/bt" run --no-bar --no-generate
}

# Prints the points of the batches in which DMOJ accepts each test of a solution.
points_in_dmoj() {
    expect 0 "$dmoj/dmoj-cli" -c judge.yml --no-ansi -e CPP17 -- submit "$name" CPP17 "$1"
    awk 'NR == FNR { if ($2 == "points:") worth[++batches] = $3; next }
        /^Batch #/ { passed[++batch] = 1 }
        /Test case/ && $4 != "AC" { passed[batch] = 0 }
        END { for (batch in passed) total += passed[batch] * worth[batch]; print total + 0 }' "dmoj/$name/init.yml" "$LOG"
}

in_dmoj() {
    export_as dmoj
    [[ $(points_in_dmoj "$right") == 100 ]] || fail "DMOJ fails a right solution to $name"
    [[ $(points_in_dmoj "$wrong") == "$points" ]] || fail "DMOJ does not give $wrong $points points"
    says 'Test case +[0-9]+ WA'
}

in_oj() {
    local checker=()
    export_as flat
    if [[ -d flat/$name/checker ]]; then
        expect 0 g++ -o checker "flat/$name/checker/checker.cpp"
        checker=(--judge-command ./checker)
    fi
    expect 0 g++ -o right "$right"
    expect 0 g++ -o wrong "$wrong"
    expect 0 "$oj/oj" test -d "flat/$name" -c ./right "${checker[@]}"
    says "test success: $(find "data/$name" -name '*.in' | wc -l) cases"
    expect 1 "$oj/oj" test -d "flat/$name" -c ./wrong "${checker[@]}"
    says 'test failed: [1-9][0-9]* AC'
}

# p2d makes a package for DOMjudge of ours, whose testlib programs verifyproblem then builds and runs.
in_p2d() {
    export_as polygon .zip
    mkdir -p converted
    expect 0 "$p2d/p2d" --code A --yes --output "converted/$name.zip" "polygon/$name.zip"
    python3 -m zipfile -e "converted/$name.zip" "converted/$name"
    (($(find "converted/$name/data" -name '*.ans' | wc -l) == $(find "data/$name" -name '*.in' | wc -l))) ||
        fail "p2d lost tests of $name"
    expect 0 "$kattis/verifyproblem" "converted/$name" -p submissions
    says ' accepted/.* OK'
    says ' wrong_answer/.* OK'
}

try_in() {
    local tool
    for tool in "$@"; do
        "in_$tool"
    done
}

# Rules, with the built-in checker of paths.
paths() {
    local subtasks
    subtasks=$(group row 30 'constraints = "N = 1"' && group full 70 'include = ["row"]')
    contest labyrinth-path paths other.cpp lame.cpp "$subtasks" 30 --max-size 20x20
}

# T cases, whose list paints the board. The wrong solution fails the sample, and is right on one case.
cases() {
    local subtasks
    subtasks=$(group dot 10 'constraints = "T = 1; K = 1"' && group one 20 'constraints = "T = 1"' 'include = ["dot"]' &&
        group full 70)
    contest cabbages cases "$CENSUS"/boj-1012/{reference,wrong}.cpp "$subtasks" 30 --max-size 20x20
}

judges() {
    prepare_judges
    paths
    try_in verifyproblem dmoj oj p2d
    contest labyrinth-path whole other.cpp lame.cpp '' 0 --max-size 20x20
    try_in bapctools
}

judges_in_full() {
    prepare_judges
    cases
    try_in verifyproblem verifyproblem_as_domjudge dmoj oj p2d
    contest treasure-island island "$SOLUTIONS/island.cpp" "$EXAMPLES/shortcut.cpp" '' 0
    try_in verifyproblem verifyproblem_as_domjudge bapctools dmoj oj p2d
    contest baby-shark-2 shark shark.cpp mixup.cpp '' 0
    try_in verifyproblem verifyproblem_as_domjudge bapctools dmoj oj
    contest "$(problem_named labyrinth)" labyrinth other.cpp lame.cpp '' 0 --max-size 40x40
    try_in verifyproblem verifyproblem_as_domjudge bapctools dmoj oj
}

# The exported testlib validator against `validate`, on each test and on damaged copies. $TESTLIB names the header.
testlib_in_full() {
    local problem input ours theirs
    prepare_judges
    for problem in cabbages labyrinth-path tomato-3d dungeon-master keys regions treasure-island; do
        name=testlib-$problem flags=(--max-size 8x8)
        expect 0 gridsmith build "$problem" -o "data/$name" --effort 0 "${flags[@]}"
        export_as polygon
        expect 0 g++ -std=c++14 -o validator "polygon/$name/files/validator.cpp"
        python3 "$TOP/scripts/damage.py" "damaged/$name" "data/$name"/*.in
        local -A seen=([legal]=0 [illegal]=0)
        for input in "damaged/$name"/*; do
            ours=legal theirs=illegal
            gridsmith validate "$problem" "$input" "${flags[@]}" > "$LOG" 2>&1 || ours=illegal
            ./validator < "$input" >> "$LOG" 2>&1 || (($? == 42)) && theirs=legal
            [[ $ours == "$theirs" ]] || fail "$input is $ours, but $theirs to the testlib validator"
            seen[$ours]=$((seen[$ours] + 1))
        done
        echo "$problem: ${seen[legal]} legal and ${seen[illegal]} illegal inputs"
    done
}
