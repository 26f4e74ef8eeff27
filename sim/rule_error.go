package sim

import "fmt"

// A RuleError is a fault in one of a game's rules.
type RuleError struct {
	// Key is the rule's name in a config's [machine] table.
	Key string
	// Err says what is wrong, in words that follow the key: "is 0, under the minimum of 1".
	Err error
}

// RuleErrorf makes a [*RuleError].
func RuleErrorf(key, format string, args ...any) error {
	return &RuleError{Key: key, Err: fmt.Errorf(format, args...)}
}

func (e *RuleError) Error() string { return e.Key + " " + e.Err.Error() }

func (e *RuleError) Unwrap() error { return e.Err }
