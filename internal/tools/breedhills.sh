#!/usr/bin/env bash
# Breeds the bred-*.red warriors of the built-in Redcode hills again: see `make hills`.
#
# Each is the champion of a short run on the parts of one strategy, against the hill as
# it stands by then. So the hills owe nothing to anyone else's warriors.
set -euo pipefail
evolve=$(realpath "$1")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# hill RULES BATTLES begins a hill, whose runs each get so many battles.
hill() {
  rules=$1 battles=$2 folder=configs/hills/$1 bred=0
  rm -f "$folder"/bred-*.red
}

# breed STRATEGY NUMBER PART... adds a warrior to the hill.
breed() {
  local strategy=$1 number=$2 parts
  shift 2
  parts=$(printf "'@builtin/%s.red'," "$@")
  "$evolve" -rules "$rules" -hill "$folder" -db "$scratch/runs.db" -seed $((++bred)) -finish sample -workers 1 \
    -set "search.parts=[$parts]" -set "search.battles=$battles" -set search.founders=48 \
    -set search.budget=1000 -set fitness.first_battles=100 &>"$scratch/log" || { cat "$scratch/log"; exit 1; }
  "$evolve" export -db "$scratch/runs.db" -name "Bred ${strategy//-/ } $number" |
    grep -v '^;strategy evolved in run' >"$folder/bred-$strategy-$number.red"
}

silks=(boots/processes papers/{,double-}silk payloads/{anti-imp,moves})
stones=(stones/{clearing-stone,copying-stone,double-stone,dwarf})
oneshots=(scanners/{,gated-}oneshot clears/stun-then-kill)
imps=(boots/{stone-and-spiral,stone-and-imps,processes} imps/{pump,binary,vector,jump-and-add})
moves=(openings/{moves,far-move})

hill nano 300000
breed clear 1 nano/{clear,move} "${moves[@]}"

hill tiny 12000
for round in 1 2 3; do
  quick=()
  ((round == 1)) || quick=("${moves[@]}")
  breed paper $round "${quick[@]}" boots/paper-{boot,in-place} "${silks[@]}"
  breed oneshot $round "${quick[@]}" boots/scanner-in-place "${oneshots[@]}"
  breed stone-imp $round "${imps[@]}" "${stones[@]}"
done

hill 94nop 3000
for round in 1 2 3; do
  quick=()
  ((round == 1)) || quick=(openings/quickscan)
  breed paper $round "${quick[@]}" boots/{paper-boot,two-papers} "${silks[@]}"
  breed stone-imp $round "${quick[@]}" "${imps[@]}" "${stones[@]}"
  breed blur $round openings/decoy boots/scanner-boot scanners/blur clears/gate-clear
  breed paper-stone $round "${quick[@]}" boots/paper-and-stone "${silks[@]}" "${stones[@]}"
  breed oneshot $round "${quick[@]}" boots/scanner-{boot,in-place} "${oneshots[@]}"
  breed paper-imp $round "${quick[@]}" boots/{paper-boot,processes} papers/imp-pump-silk
  breed carpet $round "${quick[@]}" boots/scanner-in-place scanners/carpet clears/{gate-clear,stun-then-kill}
done

hill 88 3000
for round in 1 2; do
  quick=()
  ((round == 1)) || quick=(icws88/quickscan)
  breed paper $round "${quick[@]}" icws88/{paper-boot,checking-paper,processes}
  breed stone-imp $round "${quick[@]}" imps/binary icws88/{stone-and-spiral,jump-and-add,copying-stone,double-stone,processes}
  breed scanner $round "${quick[@]}" icws88/carpet-scanner
  breed paper-stone $round "${quick[@]}" icws88/{paper-and-stone,checking-paper,copying-stone,double-stone,processes}
done

hill lp 3000
for round in 1 2; do
  quick=()
  ((round == 1)) || quick=(openings/quickscan)
  breed paper $round "${quick[@]}" few-processes/{team,looping-paper}
  breed oneshot $round "${quick[@]}" boots/scanner-{boot,in-place} "${oneshots[@]}"
  breed paper-stone $round "${quick[@]}" few-processes/{team,looping-paper,stone,double-stone,clear}
done
