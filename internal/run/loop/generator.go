package loop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/run/generator"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// generatorOperator is the origin of a generator's children.
const generatorOperator = "generator"

// UseGenerator starts a program that proposes children, unless the command line is empty.
// The run closes it.
func (r *Run) UseGenerator(commandLine string, notice setup.Notice) (err error) {
	if commandLine == "" {
		if r.counters.AnswerDue > 0 || r.counters.Request != "" {
			notice(fmt.Sprintf("run %d had a generator, and goes on without one: to keep it, give -generator again", r.ID()))
		}
		return nil
	}
	if _, improves, _ := r.Original(r.inputs); improves {
		return errors.New("a run that improves a file breeds only from that file, so it takes no generator")
	}
	r.notice, r.firstDue = notice, r.answerDue()
	r.generator, err = generator.Start(commandLine, notice)
	return err
}

// EndGenerator lets a generator finish once the search has, and fails if it never worked.
func (r *Run) EndGenerator(ctx context.Context) error {
	if r.generator == nil {
		return nil
	}
	err := r.generator.End(ctx)
	if err == nil && r.counters.AnswerDue <= r.firstDue {
		r.notice(fmt.Sprintf("the generator added nothing: the search ended before generation %d, in which its children were due", r.firstDue))
	}
	return err
}

// answerDue is the next generation to have a generator's children. The first answer is due as soon
// as there are parents, so that a short run gets one, and a bad command shows at once.
func (r *Run) answerDue() int { return max(r.counters.AnswerDue, r.evolution.Next(), 1) }

// consult keeps the generator at work. After the first, a request goes out generator_every generations
// before its answer is due, so the cores need not wait, and no clock decides where its children land.
// It waits in the checkpoint meanwhile, so that a resumed run asks the same again.
func (r *Run) consult(ctx context.Context) (*runs.Exchange, error) {
	if r.generator == nil {
		r.counters.Request = ""
		return nil, nil
	}
	next := r.evolution.Next()
	if r.counters.AnswerDue = r.answerDue(); next == 0 {
		return nil, nil
	}
	if r.counters.Request == "" {
		request, err := r.request(ctx)
		if err != nil {
			return nil, err
		}
		r.counters.Request = request
	}
	if !r.generator.Busy() {
		r.generator.Ask(r.counters.Request)
	}
	if next < r.counters.AnswerDue && !r.generator.Failed() {
		return nil, nil
	}
	answer, err := r.generator.Await(ctx, r.Config.Search.GeneratorTimeout.Duration)
	if err != nil {
		return nil, err
	}
	exchange := &runs.Exchange{Request: r.counters.Request, Answer: answer.Line}
	r.counters.Request, r.counters.AnswerDue = "", next+r.Config.Search.GeneratorEvery
	for i, child := range answer.Children {
		proposal, err := r.proposal(ctx, child, fmt.Sprintf("child %d of generation %d", i+1, next))
		if err == nil {
			r.evolution.Propose(proposal)
			continue
		}
		const mostShown = 3
		if exchange.Refused++; r.refusalsShown < mostShown {
			r.refusalsShown++
			r.notice("passed over a child of the generator: " + err.Error())
		}
	}
	return exchange, ctx.Err()
}

func (r *Run) request(ctx context.Context) (string, error) {
	const mostParents = 4
	hall := r.evolution.Hall()
	request := generator.Request{
		Rules: r.Preset.Name, Count: r.Config.Search.GeneratorChildren,
		Seed: *r.Config.Search.Seed%(1<<32)<<20 + int64(r.evolution.Next()), // exact in any language's numbers
	}
	for _, famous := range hall[:min(len(hall), mostParents)] {
		stored, err := r.store.WarriorBySerial(ctx, r.ID(), famous.Serial)
		if err != nil {
			return "", err
		}
		parent := generator.Parent{ID: stored.ID, Score: famous.Rating.Score, Matchups: []generator.Matchup{}}
		if parent.Source, err = r.Readable(r.inputs, stored, genome.Program(famous.Warrior), sim.Header{}); err != nil {
			return "", err
		}
		for seat, opponent := range r.hill.Opponents[:min(len(r.hill.Opponents), len(famous.Rating.Matchups))] {
			if tally := famous.Rating.Matchups[seat].Tally; tally.Battles() > 0 {
				parent.Matchups = append(parent.Matchups, generator.Matchup{Opponent: opponent.Name, Tally: tally})
			}
		}
		request.Parents = append(request.Parents, parent)
	}
	line, err := json.Marshal(request)
	return string(line), err
}

func (r *Run) proposal(ctx context.Context, child generator.Child, name string) (proposal search.Proposal, err error) {
	const mostParents = 2 // that a lineage records
	if len(child.Source) > sim.MaxSourceBytes {
		return proposal, fmt.Errorf("%s is over the limit of 1 MiB", name)
	}
	proposal.Operator = generatorOperator
	if proposal.Warrior, _, err = r.Game.Assemble(sim.Source{Name: name, Text: child.Source}, sim.Use{}); err != nil {
		return proposal, err
	}
	// Workers get only its code, and not all that assembles can be rebuilt from that.
	if _, err := r.Game.Decode(proposal.Warrior.Code()); err != nil {
		return proposal, fmt.Errorf("%s: %w", name, err)
	}
	for _, id := range child.Parents[:min(len(child.Parents), mostParents)] {
		number, _ := id.Float64() // 0 is no warrior's id
		parent, err := r.store.Warrior(ctx, int64(number))
		if err != nil || parent.RunID != r.ID() || float64(parent.ID) != number {
			return proposal, fmt.Errorf("%s: its parent %.20s is no warrior of this run", name, id)
		}
		proposal.Parents = append(proposal.Parents, parent.Serial)
	}
	return proposal, nil
}

// countRefused adds the children that were passed over to the generator's candidates.
func countRefused(record *runs.Record) {
	if record.Exchange == nil || record.Exchange.Refused == 0 {
		return
	}
	if record.Operators[len(record.Operators)-1].Name != generatorOperator {
		record.Operators = append(record.Operators, runs.OperatorCount{Name: generatorOperator})
	}
	record.Operators[len(record.Operators)-1].Candidates += record.Exchange.Refused
}
