package cluster

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

// storeSetup puts a job's setup in the object store, unless it is there. It first
// removes those that no call uses.
func (r *Runner) storeSetup(o *offer) (setupRef, error) {
	r.storing.Lock()
	defer r.storing.Unlock()
	if err := o.ctx.Err(); err != nil {
		return setupRef{}, err
	}
	if r.setupsLost.Swap(false) {
		for digest, object := range r.setups {
			if _, err := r.queue.describe(r.ctx, object); err != nil {
				delete(r.setups, digest)
			}
		}
	}
	setup := o.call.setup
	if object, isStored := r.setups[setup.Digest]; isStored {
		return setupRef{object, setup.Digest}, nil
	}
	for digest, object := range r.setups {
		if !r.usesSetup(digest) {
			r.queue.remove(r.ctx, object)
			delete(r.setups, digest)
		}
	}
	// Under the run's context, a setup arrives even if that outlasts a call.
	object, err := r.queue.put(r.ctx, setup.Data)
	if err == nil {
		r.setups[setup.Digest] = object
	}
	return setupRef{object, setup.Digest}, err
}

func (r *Runner) usesSetup(digest fitness.Digest) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.ContainsFunc(r.calls, func(c *call) bool { return c.setup.Digest == digest && c.ctx.Err() == nil })
}
