package terminal

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/evolve/evolve/internal/cluster"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// Follow adds a cluster's workers to the display, and keeps it fresh until Close
// even while no generation ends.
func (p *Progress) Follow(status func() cluster.Status) {
	p.workers = func() string { return describeWorkers(status()) }
	p.following.Go(func() {
		for {
			select {
			case <-time.After(time.Second):
				p.refresh()
			case <-p.closed:
				return
			}
		}
	})
}

func describeWorkers(status cluster.Status) string {
	const mostNamed = 8
	switch {
	case status.Waiting:
		return "waiting for a worker"
	case len(status.Workers) == 0:
		return "no workers"
	}
	var rates []string
	for _, worker := range status.Workers[:min(len(status.Workers), mostNamed)] {
		rates = append(rates, fmt.Sprintf("%s %s/s", worker.Name, text.Rough(worker.Rate)))
	}
	if len(status.Workers) > mostNamed {
		rate := 0.0
		for _, worker := range status.Workers[mostNamed:] {
			rate += worker.Rate
		}
		rates = append(rates, fmt.Sprintf("%d more %s/s", len(status.Workers)-mostNamed, text.Rough(rate)))
	}
	return "workers: " + strings.Join(rates, ", ")
}

// Interject writes a line from any goroutine, in place of a live display, which
// is then drawn below it.
func Interject(out *os.File, message string) {
	const eraseBelow = "\r\x1b[J"
	message = text.Line(message)
	if isPrompting(out) {
		message = "\n" + message
	} else if isLive(out) {
		message = eraseBelow + message
	}
	fmt.Fprintln(out, message)
}
