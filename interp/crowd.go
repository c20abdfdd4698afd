package interp

import "math/bits"

// A crowd is a set of creatures, and perhaps tableRow, that is gone through in order.
type crowd struct {
	words []uint64
	size  int
	low   int // No word before this one has a member.
}

// noMore is what next gives at the end of a crowd.
const noMore = -2

func (c *crowd) add(who int) {
	word, bit := (who+1)>>6, uint64(1)<<((who+1)&63)
	for word >= len(c.words) {
		c.words = append(c.words, 0)
	}
	if c.words[word]&bit == 0 {
		if c.size == 0 || word < c.low {
			c.low = word
		}
		c.words[word] |= bit
		c.size++
	}
}

// take removes and returns the first member from who on, or noMore.
func (c *crowd) take(who int) int {
	if c.size == 0 {
		return noMore
	}
	for c.words[c.low] == 0 {
		c.low++
	}
	first := (who + 1) >> 6
	for word := max(first, c.low); word < len(c.words); word++ {
		members := c.words[word]
		if word == first {
			members &= ^uint64(0) << ((who + 1) & 63)
		}
		if members != 0 {
			bit := bits.TrailingZeros64(members)
			c.words[word] &^= 1 << bit
			c.size--
			return word<<6 + bit - 1
		}
	}
	return noMore
}

// drain removes each member in order, and yields it. Members that are added meanwhile are yielded too.
func (c *crowd) drain(yield func(who int) bool) {
	for c.size > 0 && yield(c.take(tableRow)) {
	}
}

func (c *crowd) clear() {
	if c.size > 0 {
		clear(c.words)
		c.size = 0
	}
}

// A ranking finds the first of many things in some order, while single ones keep changing their place.
// It is a tournament: each inner node holds the winner of the two below it.
type ranking struct {
	nodes []int // The leaves are the second half; -1 is an empty one.
}

// rebuild ranks the things numbered from 0 to n-1.
func (r *ranking) rebuild(n int, before func(a, b int) bool) {
	leaves := 1 << bits.Len(uint(n))
	r.nodes = append(r.nodes[:0], make([]int, 2*leaves)...)
	for i := range leaves {
		if r.nodes[leaves+i] = i; i >= n {
			r.nodes[leaves+i] = -1
		}
	}
	for node := leaves - 1; node > 0; node-- {
		r.play(node, before)
	}
}

// update ranks thing i again. It may be a new one, numbered after all the others.
func (r *ranking) update(i int, before func(a, b int) bool) {
	leaves := len(r.nodes) / 2
	if i >= leaves {
		r.rebuild(i+1, before)
		return
	}
	r.nodes[leaves+i] = i
	for node := (leaves + i) / 2; node > 0; node /= 2 {
		r.play(node, before)
	}
}

func (r *ranking) play(node int, before func(a, b int) bool) {
	winner, other := r.nodes[2*node], r.nodes[2*node+1]
	if other >= 0 && (winner < 0 || before(other, winner)) {
		winner = other
	}
	r.nodes[node] = winner
}

// first returns the first thing, the lowest-numbered on a tie, or -1.
func (r *ranking) first() int { return r.nodes[1] }
