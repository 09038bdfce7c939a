//! Checks ChristmasTravel: String[] plan(int N, int A)

use judge::kit::*;

pub fn check(
    n: i32,
    a: i32,
    answer: &[String],
    _expected: Option<&[String]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(Some(n > 1 << a || a > n * (n - 1) / 2));
    }
    let (n, last) = (n as usize, char::from(b'A' + a as u8 - 1));
    let plan = Grid::read(answer, (n, n), &format!("A-{last}-"))?;
    for (i, j) in plan.cells() {
        if (plan[(i, j)] == b'-') != (i == j) {
            return plan.reject(
                review,
                &[(i, j)],
                format!("'-' must fill the diagonal and nothing else, but see ({i}, {j})"),
            );
        }
        if plan[(i, j)] != plan[(j, i)] {
            return plan.reject(
                review,
                &[(i, j), (j, i)],
                format!("({i}, {j}) differs from ({j}, {i})"),
            );
        }
    }
    for airline in 'A'..=last {
        let flights: Vec<_> =
            plan.cells().filter(|&(i, j)| i < j && plan[(i, j)] == airline as u8).collect();
        require!(!flights.is_empty(), "airline {airline} has no flight");
        let graph = Graph::from_edges(
            n,
            &Vec::from_iter(flights.iter().flat_map(|&(i, j)| [i as i32, j as i32])),
        )?;
        let mut depths = vec![None; n];
        for (i, j) in flights {
            if depths[i].is_none() {
                depths =
                    graph.distances(i).iter().zip(depths).map(|(new, old)| new.or(old)).collect();
            }
            if depths[i] == depths[j] {
                return plan.reject(
                    review,
                    &[(i, j)],
                    format!("the flight {i}-{j} is on an odd round trip of airline {airline}"),
                );
            }
        }
    }
    Ok(())
}
