package cluster

import (
	"context"
	"slices"
	"sync"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A relay is a pool that tells the run's other machines how its survivors played.
//
// A race compares a child with its parent start by start. One pool remembers the
// parent's battles from the parent's own race, but each other pool would play them
// again. A transcript saves it that, and one that is lost costs only that time.
type relay struct {
	*fitness.Pool
	conn     *nats.Conn
	subject  string
	memories recent[*memory] // by the warrior's code
	// On nano, growing a new log for each job costs a twentieth of its play.
	spareLogs sync.Pool
}

func newRelay(conn *nats.Conn, run string, game sim.Game, cores int) *relay {
	const keptBytes = 32 << 20
	r := &relay{conn: conn, subject: transcriptSubject(run), memories: recent[*memory]{limit: keptBytes / 2}}
	r.Pool = fitness.NewPool(relayGame{game, r}, cores)
	return r
}

func (r *relay) takeLog() *battleLog {
	log, spare := r.spareLogs.Get().(*battleLog)
	if !spare {
		return new(battleLog)
	}
	log.plays, log.starts, log.results = log.plays[:0], log.starts[:0], log.results[:0]
	return log
}

// Race implements [fitness.Runner].
func (r *relay) Race(ctx context.Context, heat fitness.Heat) ([]fitness.Verdict, error) {
	log := r.takeLog()
	defer r.spareLogs.Put(log)
	verdicts, err := r.Pool.Race(context.WithValue(ctx, logKey{}, log), heat)
	if err != nil {
		return nil, err
	}
	var survivors []sim.Warrior
	for i, entry := range heat.Entries {
		if entry.ForNiche {
			entry.Bar = heat.NicheBars[verdicts[i].Niche]
		}
		if card := verdicts[i].Card; card != nil && (entry.Guide == nil || card.Fitness >= entry.Bar) {
			survivors = append(survivors, entry.Warrior)
		}
	}
	r.publish(log.transcribe(survivors))
	return verdicts, nil
}

// Play implements [fitness.Runner]. The early starts of a pair are those that
// deepen a parent's card, and that its children will be raced on.
func (r *relay) Play(ctx context.Context, bouts []fitness.Bout) ([][]sim.Result, error) {
	const deepestRaced = 1024
	if slices.ContainsFunc(bouts, func(bout fitness.Bout) bool { return bout.To > deepestRaced }) {
		return r.Pool.Play(ctx, bouts)
	}
	log := r.takeLog()
	defer r.spareLogs.Put(log)
	results, err := r.Pool.Play(context.WithValue(ctx, logKey{}, log), bouts)
	if err != nil {
		return nil, err
	}
	players := make([]sim.Warrior, len(bouts))
	for i, bout := range bouts {
		players[i] = bout.A
	}
	r.publish(log.transcribe(players))
	return results, nil
}

// publish fills one message after another, and leaves out what would fit in none.
func (r *relay) publish(transcripts []transcript) {
	free := room(r.conn)
	transcripts = slices.DeleteFunc(transcripts, func(t transcript) bool { return t.size() > free })
	for len(transcripts) > 0 {
		count := 0
		for used := 0; count < len(transcripts) && used+transcripts[count].size() <= free; count++ {
			used += transcripts[count].size()
		}
		_ = r.conn.Publish(r.subject, packTranscripts(transcripts[:count]))
		transcripts = transcripts[count:]
	}
}

// take keeps the transcripts in a message. A malformed one is as good as lost.
func (r *relay) take(message *nats.Msg) {
	const growth = 8 // once it is unpacked
	transcripts, _ := unpackTranscripts(message.Data)
	for _, t := range transcripts {
		m, found := r.memories.find(t.code)
		if !found {
			m = new(memory)
		}
		m.learn(t)
		r.memories.put(t.code, growth*t.size(), m)
	}
}

type relayGame struct {
	sim.Game
	relay *relay
}

func (g relayGame) NewArena() sim.Arena { return relayArena{g.Game.NewArena(), g} }

// A relayArena answers from a transcript where it can, and logs what it plays.
type relayArena struct {
	sim.Arena
	game relayGame
}

// logKey finds a job's [battleLog] in its context, the one thing that passes
// from a pool's caller to its arenas.
type logKey struct{}

func (r relayArena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	if m, found := r.game.relay.memories.find(a.Code()); found {
		known := m.recall(b, starts, results)
		if known == len(starts) {
			return ctx.Err()
		} else if r.game.Series(a, b) == nil {
			starts, results = starts[known:], results[known:]
		}
	}
	err := r.Arena.Play(ctx, a, b, starts, results)
	if log, logging := ctx.Value(logKey{}).(*battleLog); logging && err == nil {
		log.add(a, b, starts, results)
	}
	return err
}
