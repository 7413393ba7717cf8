static inline int scale(int x) { return x * 37; }
