package cluster

import "sync"

// A line has goroutines take one step each, in the order in which they were given their turns.
type line struct{ last chan struct{} }

// A turn must be ended, and may be ended more than once.
type turn struct {
	previous chan struct{}
	end      func()
}

// next is not safe for concurrent use.
func (l *line) next() turn {
	previous, own := l.last, make(chan struct{})
	l.last = own
	return turn{previous, sync.OnceFunc(func() { close(own) })}
}

func (t turn) wait() {
	if t.previous != nil {
		<-t.previous
	}
}
