// flags: -Xcompiler -fopenmp,-fno-gnu-unique
// OpenMP in the host code of a CUDA source, on GCC's runtime. Prints "ok".
#include <omp.h>
#include <stdio.h>

#define EXPECT(condition) failures += !(condition) && printf("failed: %s\n", #condition)

int main() {
    int failures = 0, seen = 0, once = 0, last = 0, order = 0, tasks = 0, inner = 0;
    long sum = 0, chunked = 0, dynamic = 0, guided = 0;
#pragma omp parallel num_threads(3)
    {
#pragma omp critical
        seen |= 1 << omp_get_thread_num();
#pragma omp for reduction(+ : sum) lastprivate(last)
        for (int i = -5; i < 100; i += 2) sum += last = i;
#pragma omp for schedule(static, 4) reduction(+ : chunked) nowait
        for (size_t i = 0; i < 50; i++) chunked += i;
#pragma omp for schedule(dynamic, 3) reduction(+ : dynamic)
        for (long i = 50; i > 0; i--) dynamic += i;
#pragma omp for schedule(guided) reduction(+ : guided)
        for (unsigned i = 0; i < 2; i++) guided += i + 1;
#pragma omp for ordered
        for (int i = 1; i <= 5; i++) {
#pragma omp ordered
            order = order * 10 + i;
        }
#pragma omp single
        {
            once++;
            for (int i = 1; i <= 3; i++) {
#pragma omp task firstprivate(i) shared(tasks)
#pragma omp atomic
                tasks += i;
            }
#pragma omp taskwait
        }
#pragma omp parallel if (0)
#pragma omp atomic
        inner += omp_get_num_threads() + omp_get_thread_num();
    }
    EXPECT(seen == 7 && once == 1);
    EXPECT(sum == 2491 && last == 99);
    EXPECT(chunked == 1225 && dynamic == 1275 && guided == 3);
    EXPECT(order == 12345);
    EXPECT(tasks == 6 && inner == 3);
    if (!failures) puts("ok");
    return failures;
}
