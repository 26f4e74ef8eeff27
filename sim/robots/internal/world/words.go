package world

// A Word is a string that means something in the arena, as its index in
// [Ruleset.Words]. Any larger number stands for some other string.
type Word uint32

// The words of every ruleset. The codes of its tiles follow them.
const (
	Nothing Word = iota // the empty string
	Empty
	Obstacle
	OutOfBounds
	None
	UnknownEntity
	Left
	Right
	Me
	Ally
	Enemy
	firstAlly
	firstEnemy = firstAlly + MaxTeam
	firstTeam  = firstEnemy + MaxTeam
	firstTile  = firstTeam + maxTeams

	// NoWord stands for any string that is not a word.
	NoWord = ^Word(0)
)

var fixedWords = [firstTile]string{
	"", "empty", "obstacle", "out_of_bounds", "none", "unknown_entity", "left", "right", "me", "ally", "enemy",
	"ally1", "ally2", "ally3", "ally4", "enemy1", "enemy2", "enemy3", "enemy4",
	"A", "B", "C", "D", "E", "F",
}
