// Whether each query of a case has an answer under the rules, or if none is `wanted`, whether none reaches an end.
bool all_queries(const Case &c, bool wanted) {
    Survey survey(c, c.board, 1);
    try {
        for (size_t line = 0; line < queries(c); line++) {
            survey.turn_to(line);
            if (wanted) print(survey);
            else if (survey.nearest() != NEVER) return false;
        }
    } catch (const NoAnswer &) {
        return false;
    }
    return true;
}
