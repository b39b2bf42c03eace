/// A day of the Gregorian calendar, extended back to the year 0 as RFC 3339 has it.
struct Day {
    let year: Int
    let month: Int
    let day: Int

    var exists: Bool { (1...12).contains(month) && day >= 1 && day <= Self.monthLengths(in: year)[month - 1] }

    /// Days since 1 January 2001, which is where `Date` counts from.
    var number: Int {
        Self.days(before: year) - Self.days(before: 2001)
            + Self.monthLengths(in: year).prefix(month - 1).reduce(day - 1, +)
    }

    private static func days(before year: Int) -> Int {
        let leapYears = (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400
        return year * 365 + leapYears
    }

    private static func monthLengths(in year: Int) -> [Int] {
        let february = days(before: year + 1) - days(before: year) == 366 ? 29 : 28
        return [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    }
}

extension Day {
    /// The day with this ``number``, if it falls in the years 0 to 9999.
    init?(number: Int) {
        let origin = Self.days(before: 2001)
        guard (-origin..<Self.days(before: 10_000) - origin).contains(number) else { return nil }
        let sinceYearZero = number + origin

        var year = sinceYearZero / 365
        while Self.days(before: year) > sinceYearZero { year -= 1 }

        var (month, remaining) = (1, sinceYearZero - Self.days(before: year))
        for length in Self.monthLengths(in: year) {
            guard remaining >= length else { break }
            remaining -= length
            month += 1
        }
        self.init(year: year, month: month, day: remaining + 1)
    }
}
