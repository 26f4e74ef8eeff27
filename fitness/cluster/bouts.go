package cluster

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/battles"
	"github.com/evolve/evolve/sim"
)

// Play implements [fitness.Runner].
func (r *Runner) Play(ctx context.Context, bouts []fitness.Bout) ([][]sim.Result, error) {
	groups := groupBouts(bouts, r.cores+r.roster.cores(), time.Duration(r.battleTime.Load()))
	b := &batch{setup: r.rules, rules: true, local: r.playBouts}
	b.check = func(index int, answer []byte) error {
		_, err := decodeResults(groups[index], answer)
		return err
	}
	var tasks [][]byte
	for _, group := range groups {
		tasks = append(tasks, encodeBouts(group))
	}
	answers, err := r.run(ctx, b, tasks)
	if err != nil {
		return nil, err
	}
	r.battleTime.Store(b.busy.Load() / int64(max(countBattles(bouts), 1)))
	all := make([][]sim.Result, 0, len(bouts))
	for index, group := range groups {
		results, err := decodeResults(group, answers[index])
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

// groupBouts cuts bouts into tasks. Each is a fixed share of the battles that are
// left, so early tasks are large and few, and late ones are small enough for all
// cores to end together. The time of a battle is 0 if it is not known.
func groupBouts(bouts []fitness.Bout, cores int, battleTime time.Duration) (groups [][]fitness.Bout) {
	const (
		tasksPerCore = 2                      // in what is left
		shortest     = 2 * time.Millisecond   // to be worth its messages
		longest      = 500 * time.Millisecond // to lose little with a worker
		mostBattles  = 1 << 15                // for the results to fit a message of the usual size
	)
	left := countBattles(bouts)
	least, most := 1, left/64
	if battleTime > 0 {
		least, most = int(shortest/battleTime), int(longest/battleTime)
	}
	for len(bouts) > 0 {
		size := min(max(left/(tasksPerCore*max(cores, 1)), least), most, mostBattles)
		count := 1
		for taken := countBattles(bouts[:1]); count < min(len(bouts), mostBattles) && taken < size; count++ {
			taken += bouts[count].To - bouts[count].From
		}
		groups = append(groups, bouts[:count])
		left -= countBattles(bouts[:count])
		bouts = bouts[count:]
	}
	return groups
}

func countBattles(bouts []fitness.Bout) (count int) {
	for _, bout := range bouts {
		count += bout.To - bout.From
	}
	return count
}

type encodedBout struct {
	_              struct{}        `cbor:",toarray"`
	A, B           cbor.ByteString // the warriors' codes
	Seat, From, To int
}

func encodeBouts(bouts []fitness.Bout) []byte {
	task := make([]encodedBout, len(bouts))
	for i, bout := range bouts {
		a, b := cbor.ByteString(bout.A.Code()), cbor.ByteString(bout.B.Code())
		task[i] = encodedBout{A: a, B: b, Seat: bout.Seat, From: bout.From, To: bout.To}
	}
	return asCBOR(task)
}

// decodeResults refuses whatever no game could have answered.
func decodeResults(bouts []fitness.Bout, answer []byte) ([][]sim.Result, error) {
	all := make([]sim.Result, countBattles(bouts))
	if used, err := binary.Decode(answer, binary.LittleEndian, all); err != nil || used != len(answer) {
		return nil, fmt.Errorf("it does not have the results of %d battles", len(all))
	}
	if slices.ContainsFunc(all, func(r sim.Result) bool {
		return r.Outcome > sim.Win || r.Margin < -sim.MaxMargin || r.Margin > sim.MaxMargin
	}) {
		return nil, errors.New("a battle has an impossible result")
	}
	results := make([][]sim.Result, len(bouts))
	for i, bout := range bouts {
		count := bout.To - bout.From
		results[i], all = all[:count:count], all[count:]
	}
	return results, nil
}

// A boutPlayer answers the tasks of [Runner.Play], each on one core.
type boutPlayer struct {
	game  sim.Game
	pools chan *fitness.Pool
	// Arenas keep what they prepare under a warrior's pointer, so a code keeps its pointer.
	warriors *lru.Cache[string, sim.Warrior]
}

func newBoutPlayer(game sim.Game, cores int) *boutPlayer {
	p := &boutPlayer{game: game, pools: make(chan *fitness.Pool, cores)}
	p.warriors, _ = lru.New[string, sim.Warrior](4096) // fails only for a size below 1
	for range cores {
		p.pools <- fitness.NewPool(game, 1)
	}
	return p
}

func (p *boutPlayer) play(ctx context.Context, task []byte) ([]byte, error) {
	bouts, err := p.decodeBouts(task)
	if err != nil {
		return nil, fmt.Errorf("it is malformed: %w", err)
	}
	pool := <-p.pools
	defer func() { p.pools <- pool }()
	results, err := pool.Play(ctx, bouts)
	if err != nil {
		return nil, err
	}
	battles.Count(ctx, countBattles(bouts))
	return binary.Append(nil, binary.LittleEndian, slices.Concat(results...))
}

// decodeBouts refuses whatever a pool could not play.
func (p *boutPlayer) decodeBouts(data []byte) ([]fitness.Bout, error) {
	var task []encodedBout
	if err := cbor.Unmarshal(data, &task); err != nil {
		return nil, err
	}
	bouts := make([]fitness.Bout, len(task))
	for i, bout := range task {
		a, errA := p.warrior(string(bout.A))
		b, errB := p.warrior(string(bout.B))
		if err := cmp.Or(errA, errB); err != nil {
			return nil, err
		}
		if bout.From < 0 || bout.From > bout.To || bout.To > p.game.Starts(a, b) {
			return nil, fmt.Errorf("a pair has no starts from %d to %d", bout.From, bout.To)
		}
		if bout.From > 0 && p.game.Series(a, b) != nil {
			return nil, errors.New("a series does not begin with its first round")
		}
		bouts[i] = fitness.Bout{A: a, B: b, Seat: bout.Seat, From: bout.From, To: bout.To}
	}
	return bouts, nil
}

func (p *boutPlayer) warrior(code string) (sim.Warrior, error) {
	if warrior, known := p.warriors.Get(code); known {
		return warrior, nil
	}
	warrior, err := p.game.Decode(code)
	if err == nil {
		p.warriors.Add(code, warrior)
	}
	return warrior, err
}
