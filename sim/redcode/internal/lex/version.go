package lex

import "fmt"

// A Version is a release of pMARS whose reading of source can be followed. Its
// number is that release's VERSION.
type Version int

// The versions. They differ in a backslash at the end of a comment, and in how
// they group operators.
const (
	Old     Version = 92
	Current Version = 95
)

// Other is the version that v is not.
func (v Version) Other() Version { return Old + Current - v }

func (v Version) String() string { return fmt.Sprintf("0.9.%d", v%10) }
