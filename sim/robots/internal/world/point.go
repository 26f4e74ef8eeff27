package world

import (
	"cmp"
	"fmt"
)

// The directions that a robot can face.
var (
	north = Point{0, -1}
	south = Point{0, 1}
	east  = Point{1, 0}
	west  = Point{-1, 0}
)

func (p Point) String() string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

// Compass names a direction.
func (p Point) Compass() string {
	switch p {
	case north:
		return "north"
	case south:
		return "south"
	case east:
		return "east"
	}
	return "west"
}

// moved is the place so many tiles ahead and to the right, for one who faces that way.
func (p Point) moved(facing Point, ahead, right int) Point {
	return Point{p.X + ahead*facing.X - right*facing.Y, p.Y + ahead*facing.Y + right*facing.X}
}

// offset reverses moved.
func (p Point) offset(facing, to Point) (ahead, right int) {
	dx, dy := to.X-p.X, to.Y-p.Y
	return dx*facing.X + dy*facing.Y, dy*facing.X - dx*facing.Y
}

// turned is a direction after some quarter turns clockwise.
func (p Point) turned(quarters int) Point {
	for range quarters & 3 {
		p = Point{-p.Y, p.X}
	}
	return p
}

// Distance counts steps, with no diagonals.
func (p Point) Distance(to Point) int { return abs(to.X-p.X) + abs(to.Y-p.Y) }

// toward is the direction in which a place lies most, with east and west winning ties.
func (p Point) toward(to Point) Point {
	if abs(to.X-p.X) >= abs(to.Y-p.Y) {
		return Point{cmp.Compare(to.X, p.X), 0}
	}
	return Point{0, cmp.Compare(to.Y, p.Y)}
}

func abs(n int) int { return max(n, -n) }

// Whole is the integer that a script's number stands for: its fraction is
// dropped, and it is kept within a billion, where nothing here overflows.
func Whole(number float64) int {
	const limit = 1e9
	if number > limit {
		return limit
	}
	if number < -limit {
		return -limit
	}
	return int(number)
}
