// Mars drops in for pMARS 0.9.5: it takes the same options, prints the same text
// and exits with the same status. See docs/mars.md.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"

	"golang.org/x/term"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim/redcode/mars"
)

func main() {
	var stdout io.Writer = os.Stdout
	if term.IsTerminal(int(os.Stdout.Fd())) {
		stdout = withoutControls{os.Stdout}
	}
	go exitOnInterrupt()
	os.Exit(mars.Run(context.Background(), os.Args[1:], os.Stdin, stdout, os.Stderr))
}

func exitOnInterrupt() {
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	<-interrupt
	os.Exit(mars.Interrupted)
}

// withoutControls keeps a warrior's name from driving the terminal.
type withoutControls struct{ io.Writer }

func (w withoutControls) Write(p []byte) (int, error) {
	_, err := io.WriteString(w.Writer, text.Block(string(p)))
	return len(p), err
}
