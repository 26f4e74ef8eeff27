package parts

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim"
)

// A refuser is told of each part that cannot be used. If it gives an error, no more are tried.
type refuser func(p *part, fault *sim.Error) error

// admit offers to the slots every part with which some design can be built.
func (c *codec) admit(ctx context.Context, refuse refuser) error {
	parts := c.parts
	for _, refusal := range []func(*part, []*part) *sim.Error{c.breaksRules, c.fitsNoDesign} {
		c.offer(parts)
		kept := slices.Clone(parts)
		// The user's come first, since a bad one also slows down each built-in part that draws it.
		ownFirst := func(a, b *part) int { return truth(a.isBuiltin()) - truth(b.isBuiltin()) }
		for _, p := range slices.SortedStableFunc(slices.Values(parts), ownFirst) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if fault := refusal(p, parts); fault != nil {
				if err := refuse(p, fault); err != nil {
					return err
				}
				kept = slices.DeleteFunc(kept, func(other *part) bool { return other == p })
			}
		}
		parts = kept
	}
	c.offer(parts)
	return nil
}

func (c *codec) offer(parts []*part) {
	for _, holder := range append([]*part{c.root}, parts...) {
		for i := range holder.slots {
			s := &holder.slots[i]
			s.candidates = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !s.accepts(p) })
		}
	}
}

// breaksRules checks the asserts that read nothing but the rules.
func (c *codec) breaksRules(p *part, _ []*part) *sim.Error {
	for _, assert := range p.asserts {
		if value, known := c.underRules(assert); known && value == 0 {
			return p.source.Errorf(assert.line, 0, "the ;assert fails: this part is for other rules")
		}
	}
	return nil
}

// fitsNoDesign draws designs round a part until one assembles.
func (c *codec) fitsNoDesign(p *part, parts []*part) *sim.Error {
	const tries = 300
	r := rand.New(rand.NewPCG(1, 1))
	holders := append([]*part{c.root}, parts...)
	mostWork := mostDrawWork
	if p.isSpare() {
		mostWork /= 5 // since many may be unfit for an odd core
	}
	var own, other *fault
	for try, work := 0, 0; try < tries && work < mostWork; try++ {
		tree := c.treeRound(r, p, holders)
		if tree == nil {
			continue
		}
		d, err := c.finish(r, tree)
		if err == nil {
			c.sample = d
			return nil
		}
		f, located := errors.AsType[*fault](err)
		if !located {
			f = c.assemblyFault(tree, p)
		}
		work += f.work
		if f.part != p {
			other = f
		} else if own == nil || own.message == c.tooLong {
			own = f // a design may be too long through no fault of this part
		}
	}
	switch {
	case own != nil:
		return own.located()
	case other == nil:
		return p.source.Errorf(p.roleLine, 0, "no part has a slot for this role").
			WithFix(`a design begins with the roles "opening" and "engine"`)
	case other.part == c.root:
		return p.source.Errorf(p.roleLine, 0, "an opening needs an engine, and no part that fits the rules is one")
	case other.part.isBuiltin():
		return p.source.Errorf(p.roleLine, 0, "the part fits no design: %s (%s:%d)",
			other.message, other.part.source.Name, other.line)
	}
	return other.located()
}

// treeRound makes an open tree that holds the part, or gives nil if it finds no way up to the root.
func (c *codec) treeRound(r *rand.Rand, p *part, holders []*part) *node {
	tree := newNode(p)
	for range deepest {
		type place struct {
			holder *part
			slot   int
		}
		var places []place
		for _, holder := range holders {
			for i, s := range holder.slots {
				if slices.Contains(s.candidates, tree.part) {
					places = append(places, place{holder, i})
				}
			}
		}
		if len(places) == 0 {
			return nil
		}
		chosen := draw.OneOf(r, places...)
		above := newNode(chosen.holder)
		if chosen.holder == c.root {
			above.children[openingSlot] = nil // which leaves the most room
		}
		above.children[chosen.slot] = tree
		tree = above
		if tree.part == c.root {
			return tree
		}
	}
	return nil
}

// assemblyFault traces the assembler's complaint about a built tree back to a part's line.
func (c *codec) assemblyFault(tree *node, suspect *part) *fault {
	w := c.build(nil, tree).write(true)
	_, warnings, err := c.game.Assemble(sim.Source{Text: string(w.out)}, sim.Use{})
	f := fault{part: suspect, line: suspect.roleLine, message: errAssembly.Error()}
	complaint, refused := errors.AsType[*sim.Error](err)
	if !refused && len(warnings) > 0 {
		complaint = warnings[0]
	}
	if complaint != nil {
		if at := complaint.Line - 1; at >= 0 && at < len(w.origins) && w.origins[at].part != nil {
			f = w.origins[at]
		}
		f.message = complaint.Message
	}
	f.work = assemblyWork + w.work + 2*byteWork*len(w.out)
	return &f
}
