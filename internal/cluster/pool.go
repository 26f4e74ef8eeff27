package cluster

import "sync"

// A pool is a worker's cores, which play the jobs of all its runs in the order that they are added.
type pool struct {
	cores   int
	playing sync.WaitGroup

	mutex sync.Mutex
	queue []func()
	busy  int
}

func (p *pool) add(play func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.busy == p.cores {
		p.queue = append(p.queue, play)
		return
	}
	p.busy++
	p.playing.Go(func() {
		for ; play != nil; play = p.take() {
			play()
		}
	})
}

func (p *pool) take() (play func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.queue) == 0 {
		p.busy--
		return nil
	}
	play, p.queue[0] = p.queue[0], nil
	p.queue = p.queue[1:]
	return play
}
