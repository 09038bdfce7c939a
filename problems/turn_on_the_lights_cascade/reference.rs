//! Joins neighbouring bulbs into groups by union-find, then adds up the groups that a walk meets.

use std::collections::BTreeSet;

pub fn count_lights(floor: &[String], k: i32, row: i32, col: i32) -> i32 {
    let (cells, width) = (floor.concat().into_bytes(), floor[0].len());
    let bulbs = || (0..cells.len()).filter(|&cell| cells[cell] == b'Y');
    let mut parent: Vec<_> = (0..cells.len()).collect();
    for bulb in bulbs() {
        let earlier = [bulb.checked_sub(width), (bulb % width > 0).then(|| bulb - 1)];
        for other in earlier.into_iter().flatten().filter(|&other| cells[other] == b'Y') {
            let (a, b) = (root(&mut parent, bulb), root(&mut parent, other));
            parent[a] = b;
        }
    }

    let mut size = vec![0; cells.len()];
    let mut met: [BTreeSet<usize>; 4] = Default::default();
    for bulb in bulbs() {
        let group = root(&mut parent, bulb);
        size[group] += 1;
        let (down, right) = ((bulb / width) as i32 - row, (bulb % width) as i32 - col);
        if down * right == 0 && (down + right).abs() <= k {
            met[2 * usize::from(down == 0) + usize::from(down + right > 0)].insert(group);
        }
    }
    met.iter().map(|groups| groups.iter().map(|&group| size[group]).sum()).max().unwrap_or(0)
}

fn root(parent: &mut [usize], mut cell: usize) -> usize {
    while parent[cell] != cell {
        parent[cell] = parent[parent[cell]];
        cell = parent[cell];
    }
    cell
}
