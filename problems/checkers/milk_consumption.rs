//! Checks MilkConsumption: int[] findMaxRegion(int[] population, int[] totalConsumption)

use judge::kit::*;

pub fn check(
    population: &[i32],
    consumption: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    _review: &mut Review,
) -> Result<(), String> {
    require!(!answer.is_empty(), "no country is chosen");
    distinct(answer)?;
    let chosen = indices(answer, population.len())?;
    let total = |values: &[i32]| chosen.iter().map(|&at| i64::from(values[at])).sum::<i64>();
    let (litres, people) = (total(consumption), total(population));
    // No average exceeds the best single country's.
    match (0..population.len())
        .find(|&at| i64::from(consumption[at]) * people > litres * i64::from(population[at]))
    {
        Some(better) => Err(format!(
            "{litres} litres for {people} people is less than country {better} has alone"
        )),
        None => Ok(()),
    }
}
