class Factors:
    def split(self, n):
        return next(((a, n // a) for a in range(2, n) if n % a == 0), ())
