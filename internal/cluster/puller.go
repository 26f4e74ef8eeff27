package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// mostPulls is how many requests for jobs a worker may have open, so that one stands at
// the server while the others cross the link. Each has its part of the window.
const mostPulls = 8

// A puller takes a run's jobs from the queue. The jetstream package's own requests
// end by the clock, and so drop a job that a slow link is still delivering.
type puller struct {
	queue    *queue
	take     func(job *nats.Msg)
	messages chan *nats.Msg               // of all pulls, in the order that they were sent
	pulls    map[*nats.Subscription]*pull // a job shows only by its subscription which pull it answers
	requests int
	window   window
}

// A pull is the latest request on one inbox.
type pull struct {
	reply           string
	awaited         int // jobs, and 0 once it is over
	bytes           int
	asked, firstJob time.Time
}

// pullJobs gives jobs to take until ctx is done. Room says how many more the worker would hold, and how many
// in all, and freed that there may be more room. After any error it only pauses: a lasting one ends the link or the run anyway.
func (q *queue) pullJobs(ctx context.Context, cores int, room func() (free, slots int), freed <-chan struct{}, take func(*nats.Msg)) {
	const forStatuses = 64
	p := &puller{
		queue: q, take: take, pulls: map[*nats.Subscription]*pull{}, messages: make(chan *nats.Msg, 2*mostSpares*cores+forStatuses),
	}
	for range mostPulls {
		subscription, err := q.link.conn.ChanSubscribe(q.link.conn.NewInbox()+".*", p.messages)
		if err != nil {
			return // the link has given up, which ends the worker
		}
		defer unsubscribe(subscription)
		p.pulls[subscription] = new(pull)
	}
	review := time.NewTicker(q.link.pullWait / 4)
	defer review.Stop()
	for ctx.Err() == nil {
		p.ask(room())
		select {
		case message := <-p.messages:
			p.receive(ctx, message)
		case <-review.C:
			p.dropForgotten(ctx)
		case <-freed:
		case <-ctx.Done():
		}
	}
}

// ask opens pulls for the free slots that none is open for.
func (p *puller) ask(free, slots int) {
	for _, open := range p.pulls {
		free -= open.awaited
	}
	for subscription, next := range p.pulls {
		if next.awaited > 0 || free <= 0 {
			continue
		}
		request := server.JSApiConsumerGetNextRequest{Batch: min(free, (slots+mostPulls-1)/mostPulls), Expires: p.queue.link.pullWait}
		if request.Batch > 1 {
			request.MaxBytes = p.window.size() / mostPulls
		}
		data, _ := json.Marshal(request) // this type cannot fail
		p.requests++
		reply := strings.TrimSuffix(subscription.Subject, "*") + strconv.Itoa(p.requests)
		if p.queue.link.conn.PublishRequest("$JS.API.CONSUMER.MSG.NEXT."+queuePrefix+p.queue.run+"."+consumerName, reply, data) != nil {
			return
		}
		*next, free = pull{reply: reply, awaited: request.Batch, asked: time.Now()}, free-request.Batch
	}
}

func (p *puller) receive(ctx context.Context, message *nats.Msg) {
	const statusHeader, descriptionHeader, expired = "Status", "Description", "408"
	open, status := p.pulls[message.Sub], message.Header.Get(statusHeader)
	if status == "" {
		if open.bytes == 0 {
			open.firstJob = time.Now()
		}
		open.awaited, open.bytes = max(open.awaited-1, 0), open.bytes+message.Size()
		p.take(message)
		return
	}
	if message.Subject != open.reply || open.awaited == 0 {
		return // it is about a request that is over
	}
	open.awaited = 0
	switch wasFull := strings.Contains(message.Header.Get(descriptionHeader), "MaxBytes"); {
	case wasFull && open.bytes == 0: // it must grow until one job fits
		p.window.adapt(p.window.size()/mostPulls, 0, true)
	case wasFull: // the wait for the first job may have been the queue's, and so cannot count as slow
		p.window.adapt(open.bytes, mostPulls*time.Since(open.firstJob), time.Since(open.asked) < quickDelivery)
	case status != expired:
		pause(ctx, retryPause)
	}
}

// dropForgotten ends the pulls that the server has forgotten, as one that restarts does.
func (p *puller) dropForgotten(ctx context.Context) {
	var overdue []*pull
	for _, open := range p.pulls {
		if open.awaited > 0 && time.Since(open.asked) > p.queue.link.pullWait*5/4 {
			overdue = append(overdue, open)
		}
	}
	if len(overdue) == 0 {
		return
	}
	// The answer to a ping comes behind all that is on its way.
	flushing, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	_ = p.queue.link.conn.FlushWithContext(flushing)
	for range len(p.messages) {
		p.receive(ctx, <-p.messages)
	}
	for _, open := range overdue {
		open.awaited = 0
	}
}
