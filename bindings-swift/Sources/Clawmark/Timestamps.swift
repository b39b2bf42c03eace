import Foundation

extension JSONEncoder.DateEncodingStrategy {
    /// Writes times as Clawmark's reports do: RFC 3339 in UTC. One outside the years 0 to 9999 throws.
    public static var clawmark: Self {
        .custom { date, encoder in
            guard let text = date.rfc3339 else {
                let problem = "RFC 3339 has only the years 0 to 9999."
                throw EncodingError.invalidValue(date, .init(codingPath: encoder.codingPath, debugDescription: problem))
            }
            var container = encoder.singleValueContainer()
            try container.encode(text)
        }
    }
}

extension JSONDecoder.DateDecodingStrategy {
    /// Reads times as Clawmark's reports write them: RFC 3339 in UTC, with or without a fraction of a second.
    public static var clawmark: Self {
        .custom { decoder in
            let container = try decoder.singleValueContainer()
            guard let date = Date(rfc3339: try container.decode(String.self)) else {
                throw DecodingError.dataCorruptedError(in: container, debugDescription: "Not an RFC 3339 time in UTC.")
            }
            return date
        }
    }
}

// Foundation's formatters stop at milliseconds, and count the years before 1582 in the Julian calendar.
extension Date {
    fileprivate init?(rfc3339 text: String) {
        let shape = #"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?Z\z"#
        guard text.range(of: shape, options: .regularExpression) != nil else { return nil }
        let fields = text.prefix(19).split { !$0.isNumber }.compactMap { Int($0) }
        let day = Day(year: fields[0], month: fields[1], day: fields[2])
        let (hour, minute, second) = (fields[3], fields[4], fields[5])
        guard day.exists, hour < 24, minute < 60, second < 60 else { return nil }
        let seconds = Double(day.number) * 86_400 + Double(hour * 3600 + minute * 60 + second)
        self.init(seconds: seconds, fraction: text.dropFirst(19).dropLast())
    }

    /// A fraction that is too fine for a `Date` never rounds up into the next second.
    private init(seconds: Double, fraction: Substring) {
        self.init(timeIntervalSinceReferenceDate: min(seconds + (Double("0" + fraction) ?? 0), (seconds + 1).nextDown))
    }

    fileprivate var rfc3339: String? {
        let seconds = timeIntervalSinceReferenceDate.rounded(.down)
        let days = (seconds / 86_400).rounded(.down)
        guard let day = Int(exactly: days).flatMap(Day.init(number:)) else { return nil }
        let time = Int(seconds - days * 86_400)
        let whole = String(
            format: "%04ld-%02ld-%02ldT%02ld:%02ld:%02ld", day.year, day.month, day.day, time / 3600, time / 60 % 60,
            time % 60)
        return whole + shortestFraction(after: seconds) + "Z"
    }

    /// The fewest digits that read back as this date, so that a tenth of a second is not written as .100000024.
    private func shortestFraction(after seconds: Double) -> Substring {
        let exact = min(timeIntervalSinceReferenceDate - seconds, 0.999_999_999)
        let rounded = { (digits: Int) in String(format: "%.\(digits)f", exact).dropFirst() }
        return (0..<9).lazy.map(rounded).first { Date(seconds: seconds, fraction: $0) == self } ?? rounded(9)
    }
}
