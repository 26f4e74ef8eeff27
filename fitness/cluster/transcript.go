package cluster

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/evolve/evolve/sim"
)

// A transcript is battles that one warrior has played.
type transcript struct {
	code   string
	packed []byte // a list of batches
}

type battle struct {
	opponent int64
	start    int
}

// A batch is what an arena played in one go.
type batch struct {
	opponent int64
	starts   []int
	results  []sim.Result
}

func fingerprint(warrior sim.Warrior) int64 {
	digest := sha256.Sum256([]byte(warrior.Code()))
	return int64(binary.LittleEndian.Uint64(digest[:]))
}

func (f *form) batches(batches *[]batch) {
	list(f.wire, batches, func(b *batch) {
		integer(f.wire, &b.opponent)
		list(f.wire, &b.starts, func(start *int) { integer(f.wire, start) })
		list(f.wire, &b.results, f.result)
		if f.sound() && (len(b.starts) != len(b.results) || slices.ContainsFunc(b.results, impossibleResult)) {
			f.fail(errRange)
		}
	})
}

func (t transcript) size() int { return len(t.code) + len(t.packed) + 2*binary.MaxVarintLen32 }

// A memory is all the transcripts of one warrior. Most are never asked for, so
// they stay packed until they are.
type memory struct {
	mutex  sync.Mutex
	unread []transcript
	known  map[battle]sim.Result
}

func (m *memory) learn(t transcript) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.unread = append(m.unread, t)
}

// recall sets the results up to the first that it does not know, and counts them.
func (m *memory) recall(b sim.Warrior, starts []int, results []sim.Result) int {
	opponent := fingerprint(b)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, t := range m.unread {
		m.read(t)
	}
	m.unread = nil
	for i, start := range starts {
		var found bool
		if results[i], found = m.known[battle{opponent, start}]; !found {
			return i
		}
	}
	return len(starts)
}

func (m *memory) read(t transcript) {
	var batches []batch
	if unpack(t.packed, func(w *wire) { (&form{wire: w}).batches(&batches) }) != nil {
		return
	}
	if m.known == nil {
		m.known = make(map[battle]sim.Result, len(batches))
	}
	for _, b := range batches {
		for i, start := range b.starts {
			m.known[battle{b.opponent, start}] = b.results[i]
		}
	}
}

func describeTranscripts(w *wire, transcripts *[]transcript) {
	list(w, transcripts, func(t *transcript) {
		w.text(&t.code)
		w.bytes(&t.packed)
	})
}

func packTranscripts(transcripts []transcript) []byte {
	return pack(func(w *wire) { describeTranscripts(w, &transcripts) })
}

func unpackTranscripts(message []byte) (transcripts []transcript, err error) {
	if err := unpack(message, func(w *wire) { describeTranscripts(w, &transcripts) }); err != nil {
		return nil, err
	}
	return transcripts, nil
}

// A battleLog is what the arenas have played for one job, up to a limit.
type battleLog struct {
	mutex   sync.Mutex
	plays   []loggedPlay
	starts  []int
	results []sim.Result
}

type loggedPlay struct {
	a, b     sim.Warrior
	from, to int
}

func (l *battleLog) add(a, b sim.Warrior, starts []int, results []sim.Result) {
	const mostBattles = 1 << 18
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if from, to := len(l.starts), len(l.starts)+len(starts); to <= mostBattles {
		l.plays = append(l.plays, loggedPlay{a, b, from, to})
		l.starts, l.results = append(l.starts, starts...), append(l.results, results[:len(starts)]...)
	}
}

// transcribe gives a transcript for each of the warriors that played.
func (l *battleLog) transcribe(warriors []sim.Warrior) (transcripts []transcript) {
	played, opponents := make(map[sim.Warrior][]batch, len(warriors)), map[sim.Warrior]int64{}
	for _, warrior := range warriors {
		played[warrior] = nil
	}
	for _, play := range l.plays {
		if batches, wanted := played[play.a]; wanted {
			if _, known := opponents[play.b]; !known {
				opponents[play.b] = fingerprint(play.b)
			}
			played[play.a] = append(batches, batch{opponents[play.b], l.starts[play.from:play.to], l.results[play.from:play.to]})
		}
	}
	for warrior, batches := range played {
		if batches != nil {
			packed := pack(func(w *wire) { (&form{wire: w}).batches(&batches) })
			transcripts = append(transcripts, transcript{code: warrior.Code(), packed: packed})
		}
	}
	return transcripts
}
